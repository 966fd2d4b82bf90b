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
  <artifactId>kith-mapreduce</artifactId>
  <description>Runs MapReduce jobs whose shuffle moves blocks of records, on a cluster or in one JVM.</description>

  <dependencies>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-core</artifactId>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals><goal>test-jar</goal></goals>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
