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
  <artifactId>kith-giraph-clustering</artifactId>
  <description>Giraph programs that find communities in the compact network.</description>

  <dependencies>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-mapreduce</artifactId>
    </dependency>
    <!-- Excluded: what Hadoop ships in a newer version, and what serves features that Kith leaves off. -->
    <dependency>
      <groupId>org.apache.giraph</groupId>
      <artifactId>giraph-core</artifactId>
      <version>1.3.0-hadoop2</version>
      <exclusions>
        <exclusion><groupId>com.facebook.nifty</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.facebook.swift</groupId><artifactId>swift-codec</artifactId></exclusion>
        <exclusion><groupId>com.facebook.swift</groupId><artifactId>swift-service</artifactId></exclusion>
        <exclusion><groupId>com.yourkit</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.google.code.findbugs</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>com.google.guava</groupId><artifactId>guava</artifactId></exclusion>
        <exclusion><groupId>commons-cli</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>commons-io</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>commons-codec</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.commons</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>log4j</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>io.netty</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.apache.zookeeper</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.python</groupId><artifactId>*</artifactId></exclusion>
        <exclusion><groupId>org.slf4j</groupId><artifactId>*</artifactId></exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-core</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.jgrapht</groupId>
      <artifactId>jgrapht-core</artifactId>
    </dependency>
    <dependency>
      <groupId>kith</groupId>
      <artifactId>kith-mapreduce</artifactId>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
