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
  <artifactId>kith-link-gen</artifactId>
  <description>MapReduce jobs that turn tables into the compact network.</description>

  <dependencies>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-tables</artifactId>
    </dependency>
    <dependency>
      <groupId>com.googlecode.libphonenumber</groupId>
      <artifactId>libphonenumber</artifactId>
      <version>9.0.46</version>
    </dependency>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-mapreduce</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
