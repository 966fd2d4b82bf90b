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
  <artifactId>kith-acceptance</artifactId>
  <description>The tests of the packaged jar, on one machine and on the newest Hadoop.</description>

  <dependencies>
    <!-- Only to be built after the jar. The tests call Kith as its users do, in other processes. -->
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-cli</artifactId>
      <version>${project.version}</version>
      <type>pom</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-testbed</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
      <exclusions>
        <exclusion><groupId>*</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>org.apache.hadoop</groupId>
      <artifactId>hadoop-minicluster</artifactId>
      <version>${hadoop.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.mockito</groupId>
      <artifactId>mockito-core</artifactId>
      <version>5.25.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
      <version>3.2</version>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-failsafe-plugin</artifactId>
        <configuration>
          <!-- A cluster's tests spend a third of their time waiting. -->
          <forkCount>2</forkCount>
          <runOrder>alphabetical</runOrder>
          <excludedGroups>${kith.excludedTests}</excludedGroups>
          <argLine>-Xmx2g -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dkith.fork=${surefire.forkNumber}</argLine>
          <redirectTestOutputToFile>true</redirectTestOutputToFile>
          <environmentVariables>
            <JAVA_HOME>${java.home}</JAVA_HOME>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <properties>
    <kith.excludedTests>cluster</kith.excludedTests>
    <!-- What that Hadoop ships, so that the jar meets those versions. -->
    <guava.version>33.4.8-jre</guava.version>
    <jackson.version>2.18.6</jackson.version>
  </properties>

  <profiles>
    <!-- The tests on MiniDFS and MiniYARN take as long as all others together. -->
    <profile>
      <id>cluster</id>
      <properties>
        <kith.excludedTests>nothing</kith.excludedTests>
      </properties>
    </profile>
  </profiles>
</project>
