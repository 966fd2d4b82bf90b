<?xml version="1.0" encoding="UTF-8"?>
<!-- Links once, clusters and profiles with each chosen algorithm, then publishes. See docs/cluster.md. -->
<workflow-app xmlns="uri:oozie:workflow:1.0" name="kith">
  <parameters>
    <property><name>config</name></property>
    <property><name>output</name></property>
    <property><name>algorithms</name><value>lpa</value></property>
    <property><name>queueName</name><value>default</value></property>
    <property><name>queueMinutes</name><value>60</value></property>
    <property><name>retries</name><value>2</value></property>
    <property><name>retryMinutes</name><value>5</value></property>
  </parameters>

  <global>
    <resource-manager>${resourceManager}</resource-manager>
    <name-node>${nameNode}</name-node>
    <configuration>
      <property><name>mapreduce.job.queuename</name><value>${queueName}</value></property>
      <!-- A launcher is an application master that waits for another. Where launchers fill a queue's room for
           those, their jobs can never start. A queue of their own prevents that, and the time-out ends it. -->
      <property><name>oozie.launcher.queue</name><value>${empty wf:conf('launcherQueue') ? queueName : wf:conf('launcherQueue')}</value></property>
      <property><name>kith.queue.timeout</name><value>${queueMinutes}m</value></property>
      <!-- Under Kerberos, Oozie gets a token for each of these. -->
      <property><name>mapreduce.job.hdfs-servers</name><value>${nameNode}${empty wf:conf('fileSystems') ? '' : ','}${wf:conf('fileSystems')}</value></property>
      <property><name>kith.runtime</name><value>${wf:conf('runtime')}</value></property>
      <property><name>oozie.launcher.mapreduce.job.cache.archives</name><value>${wf:conf('runtime')}${empty wf:conf('runtime') ? '' : '#kith-runtime'}</value></property>
      <property><name>oozie.launcher.env</name><value>${empty wf:conf('runtime') ? 'KITH_RUNTIME=none' : 'JAVA_HOME=./kith-runtime'}</value></property>
    </configuration>
  </global>

  <start to="check-algorithms"/>

  <decision name="check-algorithms">
    <switch>
      <case to="withdraw">${replaceAll(algorithms, '\\b(auto|lpa|leiden|alpa|dbscan|psoc|ppsoc)\\b|[ ,]', '') eq ''}</case>
      <default to="unknown-algorithm"/>
    </switch>
  </decision>

  <!-- Readers wait for this file, so it must not stand while the results change. -->
  <action name="withdraw">
    <fs><delete path="${output}/_SUCCESS"/></fs>
    <ok to="link"/>
    <error to="failed"/>
  </action>

  <!-- Every action resumes, so a retry or a rerun repeats only the stage that failed. -->
  <action name="link" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>link</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--output=${output}/network</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clusterings"/>
    <error to="failed"/>
  </action>

  <fork name="clusterings">
    <path start="if-auto"/>
    <path start="if-lpa"/>
    <path start="if-leiden"/>
    <path start="if-alpa"/>
    <path start="if-dbscan"/>
    <path start="if-psoc"/>
    <path start="if-ppsoc"/>
  </fork>

  <decision name="if-auto">
    <switch>
      <case to="auto">${replaceAll(algorithms, '\\bauto\\b', '') ne algorithms}</case>
      <default to="clustered"/>
    </switch>
  </decision>
  <action name="auto" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>run</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--network=${output}/network</arg>
      <arg>--output=${output}/auto</arg>
      <arg>--algorithm=auto</arg>
      <arg>--history=${wf:conf('history')}</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clustered"/>
    <error to="failed"/>
  </action>

  <decision name="if-lpa">
    <switch>
      <case to="lpa">${replaceAll(algorithms, '\\blpa\\b', '') ne algorithms}</case>
      <default to="clustered"/>
    </switch>
  </decision>
  <action name="lpa" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>run</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--network=${output}/network</arg>
      <arg>--output=${output}/lpa</arg>
      <arg>--algorithm=lpa</arg>
      <arg>--history=${wf:conf('history')}</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clustered"/>
    <error to="failed"/>
  </action>

  <decision name="if-leiden">
    <switch>
      <case to="leiden">${replaceAll(algorithms, '\\bleiden\\b', '') ne algorithms}</case>
      <default to="clustered"/>
    </switch>
  </decision>
  <action name="leiden" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>run</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--network=${output}/network</arg>
      <arg>--output=${output}/leiden</arg>
      <arg>--algorithm=leiden</arg>
      <arg>--history=${wf:conf('history')}</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clustered"/>
    <error to="failed"/>
  </action>

  <decision name="if-alpa">
    <switch>
      <case to="alpa">${replaceAll(algorithms, '\\balpa\\b', '') ne algorithms}</case>
      <default to="clustered"/>
    </switch>
  </decision>
  <action name="alpa" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>run</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--network=${output}/network</arg>
      <arg>--output=${output}/alpa</arg>
      <arg>--algorithm=alpa</arg>
      <arg>--history=${wf:conf('history')}</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clustered"/>
    <error to="failed"/>
  </action>

  <decision name="if-dbscan">
    <switch>
      <case to="dbscan">${replaceAll(algorithms, '\\bdbscan\\b', '') ne algorithms}</case>
      <default to="clustered"/>
    </switch>
  </decision>
  <action name="dbscan" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>run</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--network=${output}/network</arg>
      <arg>--output=${output}/dbscan</arg>
      <arg>--algorithm=dbscan</arg>
      <arg>--history=${wf:conf('history')}</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clustered"/>
    <error to="failed"/>
  </action>

  <decision name="if-psoc">
    <switch>
      <case to="psoc">${replaceAll(algorithms, '\\bpsoc\\b', '') ne algorithms}</case>
      <default to="clustered"/>
    </switch>
  </decision>
  <action name="psoc" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>run</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--network=${output}/network</arg>
      <arg>--output=${output}/psoc</arg>
      <arg>--algorithm=psoc</arg>
      <arg>--history=${wf:conf('history')}</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clustered"/>
    <error to="failed"/>
  </action>

  <decision name="if-ppsoc">
    <switch>
      <case to="ppsoc">${replaceAll(algorithms, '\\bppsoc\\b', '') ne algorithms}</case>
      <default to="clustered"/>
    </switch>
  </decision>
  <action name="ppsoc" retry-max="${retries}" retry-interval="${retryMinutes}">
    <java>
      <main-class>kith.cli.OozieAction</main-class>
      <arg>run</arg>
      <arg>${config}</arg>
      <arg>--tables=${wf:conf('tables')}</arg>
      <arg>--network=${output}/network</arg>
      <arg>--output=${output}/ppsoc</arg>
      <arg>--algorithm=ppsoc</arg>
      <arg>--history=${wf:conf('history')}</arg>
      <arg>--resume</arg>
      <arg>--options=${wf:conf('options')}</arg>
    </java>
    <ok to="clustered"/>
    <error to="failed"/>
  </action>

  <join name="clustered" to="publish"/>

  <action name="publish">
    <fs><touchz path="${output}/_SUCCESS"/></fs>
    <ok to="end"/>
    <error to="failed"/>
  </action>

  <kill name="unknown-algorithm">
    <message>algorithms must list some of auto, lpa, leiden, alpa, dbscan, psoc and ppsoc, not '${algorithms}'</message>
  </kill>
  <kill name="failed">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
