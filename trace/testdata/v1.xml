<?xml version="1.0" encoding="UTF-8"?>
<traces version="1" runner="godog" settings="2397f80410fda9ceaf29047a">
<shard index="1" count="1" listing="0f6e8a3c51d27b94c0a1e5d3"/>
<root path="."/>
<source path="cart/cart.go" digest="7b1c09e4a2d85f3360c4be17"/>
<source path="features/cart.feature" digest="c83a5f0217d94be6a01f7c52"/>
<branch id="1" at="cart/cart.go:6:19"/>
<branch id="2" at="cart/cart.go:8:41"/>
<branch id="3" at="cart/cart.go:9:17"/>
<branch id="4" at="cart/cart.go:16:29"/>
<scenario file="features/cart.feature" line="2" name="Pears" suite="TestFeatures example.com/shop.initialize" look="1" status="passed" nanoseconds="873959" context="27da1c871069cb07cded0a45">
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="6fdb6d15d0ec3ec5d8d831f5" effect="reads" outputs="0=5ffcd98482036c1cf3288bff" branches="1"/>
 </step>
 <step role="own" line="3" keyword="When" phase="when" text="I add 2 pears" definition="fafc90f2e33512c59dcd05a6">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="33ea57bfc27cb7f3abdde55a" from="0" effect="writes" branches="2 3"/>
 </step>
 <step role="own" line="4" keyword="Then" phase="then" text="the cart holds 2" definition="ae9c8680204a16f5b45f3225">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="04f5027a277fce111316bcdc" from="0" effect="reads" after="1" outputs="0=7f774bb46e7e342a2d9d0514" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="2a7f7f4ca2e4ea927c6f08de" from="2" outputs="0=7f774bb46e7e342a2d9d0514"/>
 </step>
</scenario>
<scenario file="features/cart.feature" line="5" name="Pears in other words" suite="TestFeatures example.com/shop.initialize" look="1" status="passed" nanoseconds="404989" context="27da1c871069cb07cded0a45">
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="6fdb6d15d0ec3ec5d8d831f5" effect="reads" outputs="0=5ffcd98482036c1cf3288bff" branches="1"/>
 </step>
 <step role="own" line="6" keyword="When" phase="when" text="I put pears in, 2 of them" definition="1d0c201fa955bd69aaf7a09d">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="33ea57bfc27cb7f3abdde55a" from="0" effect="writes" branches="2 3"/>
 </step>
 <step role="own" line="7" keyword="Then" phase="then" text="the cart holds 2" definition="ae9c8680204a16f5b45f3225">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="04f5027a277fce111316bcdc" from="0" effect="reads" after="1" outputs="0=7f774bb46e7e342a2d9d0514" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="2a7f7f4ca2e4ea927c6f08de" from="2" outputs="0=7f774bb46e7e342a2d9d0514"/>
 </step>
</scenario>
<branch id="5" at="cart/cart.go:14:25"/>
<scenario file="features/cart.feature" line="8" name="Second thoughts" suite="TestFeatures example.com/shop.initialize" look="1" status="passed" nanoseconds="608872" context="27da1c871069cb07cded0a45">
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="6fdb6d15d0ec3ec5d8d831f5" effect="reads" outputs="0=5ffcd98482036c1cf3288bff" branches="1"/>
 </step>
 <step role="own" line="9" keyword="When" phase="when" text="I add 3 figs" definition="1daebf5fef4d529c13d56daf">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="13f38c76eb6768f47159f6fa" from="0" effect="writes" branches="2 3"/>
 </step>
 <step role="own" line="10" keyword="And" phase="when" text="I empty the cart" definition="552080cdaa4061ed3571de3f">
  <call type="example.com/shop/cart.Cart" name="Empty" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Empty" input="04f5027a277fce111316bcdc" from="0" effect="writes" after="1" branches="5"/>
 </step>
 <step role="own" line="11" keyword="Then" phase="then" text="the cart holds 0" definition="84dccd86467a9a199469a7c1">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="3" kind="call" name="example.com/shop/cart.Cart.Count" input="04f5027a277fce111316bcdc" from="0" effect="reads" after="1 2" outputs="0=44c808fd166dbb8961fb7955" branches="4"/>
  <event n="4" kind="check" name="Count() == _" input="0d4fc0ee8c420736f81de864" from="3" outputs="0=44c808fd166dbb8961fb7955"/>
 </step>
</scenario>
<scenario file="features/cart.feature" line="2" name="Pears" suite="TestFeatures example.com/shop.initialize" look="2" status="passed" nanoseconds="567133" context="27da1c871069cb07cded0a45">
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="6fdb6d15d0ec3ec5d8d831f5" effect="reads" outputs="0=5ffcd98482036c1cf3288bff" branches="1"/>
 </step>
 <step role="own" line="3" keyword="When" phase="when" text="I add 2 pears" definition="fafc90f2e33512c59dcd05a6">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="33ea57bfc27cb7f3abdde55a" from="0" effect="writes" branches="2 3"/>
 </step>
 <step role="own" line="4" keyword="Then" phase="then" text="the cart holds 2" definition="ae9c8680204a16f5b45f3225">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="04f5027a277fce111316bcdc" from="0" effect="reads" after="1" outputs="0=7f774bb46e7e342a2d9d0514" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="2a7f7f4ca2e4ea927c6f08de" from="2" outputs="0=7f774bb46e7e342a2d9d0514"/>
 </step>
</scenario>
<scenario file="features/cart.feature" line="5" name="Pears in other words" suite="TestFeatures example.com/shop.initialize" look="2" status="passed" nanoseconds="1574713" context="27da1c871069cb07cded0a45">
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="6fdb6d15d0ec3ec5d8d831f5" effect="reads" outputs="0=5ffcd98482036c1cf3288bff" branches="1"/>
 </step>
 <step role="own" line="6" keyword="When" phase="when" text="I put pears in, 2 of them" definition="1d0c201fa955bd69aaf7a09d">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="33ea57bfc27cb7f3abdde55a" from="0" effect="writes" branches="2 3"/>
 </step>
 <step role="own" line="7" keyword="Then" phase="then" text="the cart holds 2" definition="ae9c8680204a16f5b45f3225">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="04f5027a277fce111316bcdc" from="0" effect="reads" after="1" outputs="0=7f774bb46e7e342a2d9d0514" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="2a7f7f4ca2e4ea927c6f08de" from="2" outputs="0=7f774bb46e7e342a2d9d0514"/>
 </step>
</scenario>
</traces>
