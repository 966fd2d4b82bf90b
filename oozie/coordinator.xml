<?xml version="1.0" encoding="UTF-8"?>
<!-- Runs the workflow for each day whose export is complete: ${exports}/2016-01-31/_SUCCESS. -->
<coordinator-app xmlns="uri:oozie:coordinator:0.5" name="kith"
                 frequency="${coord:days(1)}" start="${start}" end="${end}" timezone="UTC">
  <parameters>
    <property><name>application</name></property>
    <property><name>exports</name></property>
    <property><name>results</name></property>
    <property><name>waitMinutes</name><value>2880</value></property>
  </parameters>

  <controls>
    <!-- A day without an export times out, and does not hold up the days after it. -->
    <timeout>${waitMinutes}</timeout>
    <!-- One at a time and oldest first, since each run continues the ids of the one before. -->
    <concurrency>1</concurrency>
    <execution>FIFO</execution>
  </controls>

  <datasets>
    <dataset name="exports" frequency="${coord:days(1)}" initial-instance="${start}" timezone="UTC">
      <uri-template>${exports}/${YEAR}-${MONTH}-${DAY}</uri-template>
      <done-flag>_SUCCESS</done-flag>
    </dataset>
  </datasets>

  <input-events>
    <data-in name="export" dataset="exports">
      <instance>${coord:current(0)}</instance>
    </data-in>
  </input-events>

  <action>
    <workflow>
      <app-path>${application}</app-path>
      <configuration>
        <property><name>tables</name><value>${coord:dataIn('export')}</value></property>
        <property><name>output</name><value>${results}/${coord:formatTime(coord:nominalTime(), 'yyyy-MM-dd')}</value></property>
        <property><name>history</name><value>${results}</value></property>
      </configuration>
    </workflow>
  </action>
</coordinator-app>
