<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
         xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>kith</groupId>
    <artifactId>kith-parent</artifactId>
    <version>0.1.0</version>
  </parent>
  <artifactId>kith-tools</artifactId>
  <description>What prepares a run: drafts of configs, edge lists, geocoding and pseudonymised copies.</description>

  <dependencies>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-link-gen</artifactId>
    </dependency>
  </dependencies>
</project>
