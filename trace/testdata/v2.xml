<?xml version="1.0" encoding="UTF-8"?>
<traces version="2" runner="godog" settings="4f0d5cd35566df7f1f056e3b640cd5a5" salt="LW4SHGSTXHYJHATVMH7YED5B7Y" key="202a7bb438b71d2b4246752f">
<root path="."/>
<source path="EXPECT" digest="77fe88be86bcdfbecf662552"/>
<source path="box.go" digest="c9f11432e247652557f354fb"/>
<source path="box_test.go" digest="320c08574893fccfd1e53e78"/>
<source path="features/a.feature" digest="d5ca25c1a8f6ba8c32166b1c"/>
<source path="go.mod" digest="4c088efefdb01e87eae3ce9e"/>
<source path="go.sum" digest="8918e25818bff2286399b1b4"/>
<source path="testdata/pin.txt" digest="eadd858698af7c1732d36c25c8883dc9" keyed="true"/>
<warning text="the suite's process ended while features/a.feature:10 (&quot;Dies&quot;) was running, so it counts as failed"/>
<branch id="1" at="box.go:6:28"/>
<branch id="2" at="box.go:7:28"/>
<branch id="3" at="box.go:8:28"/>
<scenario file="features/a.feature" line="2" name="One" suite="TestBox example.com/box.steps" dir="." look="1" position="1" status="passed" nanoseconds="6550290" context="af9453579e5a2b329f48e50d8c373b98">
 <step role="hook">
  <call type="example.com/box" name="New" results="*example.com/box.Box" depth="0"/>
  <event n="0" kind="call" name="example.com/box.New" input="b0dbd7a6335a6a1aebe32341e567375b" outputs="0=35e0b545d82fb51dd5ca27f5d15fc25b" branches="1"/>
 </step>
 <step role="own" line="3" keyword="When" phase="when" text="I add 2" definition="7d874c70e009e484f36a82057ae08565">
  <call type="example.com/box.Box" name="Add" params="int" depth="0"/>
  <event n="1" kind="call" name="example.com/box.Box.Add" input="1e070b27df4547a9188d8c92bab78433" from="0" branches="2"/>
 </step>
 <step role="own" line="4" keyword="Then" phase="then" text="the box holds 2" definition="c46a858eeb7cfd46a8d7c68496aadd82">
  <call type="example.com/box.Box" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/box.Box.Count" input="f38135b710d58ef105d38a4c117f5ed7" from="0" outputs="0=085fa11b63dc593441a023073f077582" branches="3"/>
  <event n="3" kind="check" name="Count() == _" input="9ff5ee2e1ab2d5bff5721085ad6da9ed" from="2" outputs="0=085fa11b63dc593441a023073f077582"/>
 </step>
</scenario>
<scenario file="features/a.feature" line="6" name="Two" suite="TestBox example.com/box.steps" dir="." look="1" position="2" status="passed" nanoseconds="395810" context="af9453579e5a2b329f48e50d8c373b98">
 <step role="hook">
  <call type="example.com/box" name="New" results="*example.com/box.Box" depth="0"/>
  <event n="0" kind="call" name="example.com/box.New" input="b0dbd7a6335a6a1aebe32341e567375b" outputs="0=35e0b545d82fb51dd5ca27f5d15fc25b" branches="1"/>
 </step>
 <step role="own" line="7" keyword="When" phase="when" text="I add 2" definition="7d874c70e009e484f36a82057ae08565">
  <call type="example.com/box.Box" name="Add" params="int" depth="0"/>
  <event n="1" kind="call" name="example.com/box.Box.Add" input="1e070b27df4547a9188d8c92bab78433" from="0" branches="2"/>
 </step>
 <step role="own" line="8" keyword="Then" phase="then" text="the box holds 2" definition="c46a858eeb7cfd46a8d7c68496aadd82">
  <call type="example.com/box.Box" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/box.Box.Count" input="f38135b710d58ef105d38a4c117f5ed7" from="0" outputs="0=085fa11b63dc593441a023073f077582" branches="3"/>
  <event n="3" kind="check" name="Count() == _" input="9ff5ee2e1ab2d5bff5721085ad6da9ed" from="2" outputs="0=085fa11b63dc593441a023073f077582"/>
 </step>
</scenario>
<scenario file="features/a.feature" line="10" name="Dies" suite="TestBox example.com/box.steps" dir="." look="1" position="3" status="failed" nanoseconds="0">
</scenario>
<scenario file="features/a.feature" line="2" name="One" suite="TestBox example.com/box.steps" dir="." look="2" position="2" status="passed" nanoseconds="570571" context="af9453579e5a2b329f48e50d8c373b98">
 <step role="hook">
  <call type="example.com/box" name="New" results="*example.com/box.Box" depth="0"/>
  <event n="0" kind="call" name="example.com/box.New" input="b0dbd7a6335a6a1aebe32341e567375b" outputs="0=35e0b545d82fb51dd5ca27f5d15fc25b" branches="1"/>
 </step>
 <step role="own" line="3" keyword="When" phase="when" text="I add 2" definition="7d874c70e009e484f36a82057ae08565">
  <call type="example.com/box.Box" name="Add" params="int" depth="0"/>
  <event n="1" kind="call" name="example.com/box.Box.Add" input="1e070b27df4547a9188d8c92bab78433" from="0" branches="2"/>
 </step>
 <step role="own" line="4" keyword="Then" phase="then" text="the box holds 2" definition="c46a858eeb7cfd46a8d7c68496aadd82">
  <call type="example.com/box.Box" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/box.Box.Count" input="f38135b710d58ef105d38a4c117f5ed7" from="0" outputs="0=085fa11b63dc593441a023073f077582" branches="3"/>
  <event n="3" kind="check" name="Count() == _" input="9ff5ee2e1ab2d5bff5721085ad6da9ed" from="2" outputs="0=085fa11b63dc593441a023073f077582"/>
 </step>
</scenario>
<scenario file="features/a.feature" line="6" name="Two" suite="TestBox example.com/box.steps" dir="." look="2" position="1" status="passed" nanoseconds="1674627" context="af9453579e5a2b329f48e50d8c373b98">
 <step role="hook">
  <call type="example.com/box" name="New" results="*example.com/box.Box" depth="0"/>
  <event n="0" kind="call" name="example.com/box.New" input="b0dbd7a6335a6a1aebe32341e567375b" outputs="0=35e0b545d82fb51dd5ca27f5d15fc25b" branches="1"/>
 </step>
 <step role="own" line="7" keyword="When" phase="when" text="I add 2" definition="7d874c70e009e484f36a82057ae08565">
  <call type="example.com/box.Box" name="Add" params="int" depth="0"/>
  <event n="1" kind="call" name="example.com/box.Box.Add" input="1e070b27df4547a9188d8c92bab78433" from="0" branches="2"/>
 </step>
 <step role="own" line="8" keyword="Then" phase="then" text="the box holds 2" definition="c46a858eeb7cfd46a8d7c68496aadd82">
  <call type="example.com/box.Box" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/box.Box.Count" input="f38135b710d58ef105d38a4c117f5ed7" from="0" outputs="0=085fa11b63dc593441a023073f077582" branches="3"/>
  <event n="3" kind="check" name="Count() == _" input="9ff5ee2e1ab2d5bff5721085ad6da9ed" from="2" outputs="0=085fa11b63dc593441a023073f077582"/>
 </step>
</scenario>
</traces>
