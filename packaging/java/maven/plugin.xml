<?xml version="1.0" encoding="UTF-8"?>
<!-- The script pack fills in the version, and repeats the mojo for each goal. -->
<plugin>
  <name>bddup</name>
  <description>Finds the Gherkin scenarios that can be deleted.</description>
  <groupId>bddup</groupId>
  <artifactId>bddup-maven-plugin</artifactId>
  <version>@version@</version>
  <goalPrefix>bddup</goalPrefix>
  <mojos>
    <mojo>
      <goal>@goal@</goal>
      <implementation>bddup.maven.BddupMojo</implementation>
      <language>java</language>
      <instantiationStrategy>per-lookup</instantiationStrategy>
      <phase>verify</phase>
      <requiresProject>true</requiresProject>
      <aggregator>true</aggregator>
      <threadSafe>true</threadSafe>
      <parameters>
        <parameter>
          <name>args</name>
          <type>java.lang.String</type>
          <description>More arguments for bddup. Quotes group words; no shell reads them.</description>
        </parameter>
        <parameter>
          <name>skip</name>
          <type>boolean</type>
          <description>Whether to do nothing.</description>
        </parameter>
        <parameter>
          <name>session</name>
          <type>org.apache.maven.execution.MavenSession</type>
          <editable>false</editable>
        </parameter>
        <parameter>
          <name>execution</name>
          <type>org.apache.maven.plugin.MojoExecution</type>
          <editable>false</editable>
        </parameter>
      </parameters>
      <configuration>
        <args implementation="java.lang.String">${bddup.args}</args>
        <skip implementation="boolean">${bddup.skip}</skip>
        <session implementation="org.apache.maven.execution.MavenSession" default-value="${session}"/>
        <execution implementation="org.apache.maven.plugin.MojoExecution" default-value="${mojoExecution}"/>
      </configuration>
    </mojo>
  </mojos>
</plugin>
