<?xml version="1.0"?>
<!-- The defaults that the local runner reads without the job's own settings. See WithoutDefaults. -->
<configuration>
  <property>
    <name>fs.AbstractFileSystem.file.impl</name>
    <value>org.apache.hadoop.fs.local.LocalFs</value>
  </property>
</configuration>
