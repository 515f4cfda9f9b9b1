<?xml version="1.0" encoding="UTF-8"?>
<traces version="2" runner="godog" settings="93d1f22fc330309114656b05dd43ca94" salt="4ALU3EUUI726MTOK4F3367YNUJ" key="6dff8b5e74128946a7ba4127">
<root path="."/>
<source path="cart/cart.go" digest="3e3e11914c88fc83e3522809"/>
<source path="features/cart.feature" digest="8d11d85877554b7728a72090"/>
<source path="go.mod" digest="514e7b5f1d49e94672dbeaf0"/>
<source path="go.sum" digest="8918e25818bff2286399b1b4"/>
<source path="more_test.go" digest="0b068ff5631e20c8a57645f3"/>
<source path="steps_test.go" digest="74b1ac631b48521463f07b98"/>
<source path="suite_test.go" digest="c5ca578a4221be415ee50ebd19eeed02" keyed="true"/>
<basis toolchain="3292035937867e94ea0c82c5f87a4b78">
 <outline path="cart/cart.go" rest="93c2ea6089f658cf7b098f4c01870bf1">
  <body id="440805" from="6" to="6" digest="d9a691ba3995f32ed54bc68dc08c1796"/>
  <body id="425582" from="8" to="12" digest="af05dc5e96a9d268b7673c4dc801be48"/>
  <body id="207590" from="14" to="14" digest="b38ae116bceaaf50f0b39d2603b1e46b"/>
  <body id="464143" from="16" to="16" digest="a54d26beb38b137edcffacb438c74522"/>
 </outline>
 <outline path="more_test.go" rest="ed9585d94c6cbd9ec1d0b25ddd918c02" glue="true">
  <body id="409180" from="5" to="5" digest="a4428eaaede9236cd364904432ee0d8e"/>
 </outline>
 <outline path="steps_test.go" rest="c468ad28a6fe599966e70715f7cd3b8f" glue="true">
  <body id="220627" from="12" to="15" digest="a7bebe0ce15a46d94a3e19b9f297efc6" builds="true"/>
  <body id="28779" from="17" to="20" digest="b192bba66a176a46f7c9cd098e98d525" builds="true"/>
  <body id="994644" from="22" to="25" digest="818cf254d849e7a14919f72365a34716" builds="true"/>
  <body id="935253" from="27" to="32" digest="f1b152620f65ad9cf4f8821bc4b35338" builds="true"/>
  <body id="856228" from="34" to="41" digest="ad8296d6064bed1581d392f63db97ec8" builds="true"/>
 </outline>
 <outline path="suite_test.go" rest="f270702462cfa85168aa3b021c8a1ed5" glue="true">
  <body id="919214" from="9" to="14" digest="ba4104f8e43c13d6921de8b878525a7d"/>
 </outline>
 <file path="." digest="ced025acdb9a6d7b1db608f4f185c3c0"/>
 <file path="features" digest="93f307c48b05817a8a51b571738b35a7"/>
 <between entered="919214" files=".features"/>
</basis>
<branch id="1" at="cart/cart.go:6:19"/>
<branch id="2" at="cart/cart.go:8:41"/>
<branch id="3" at="cart/cart.go:9:17"/>
<branch id="4" at="cart/cart.go:16:29"/>
<scenario file="features/cart.feature" line="2" name="Pears" suite="TestFeatures example.com/shop.initialize" dir="." look="1" position="1" status="passed" nanoseconds="837178" context="4b44bdb7d40ec6845b66ca7a247ebba4">
 <used entered="220627 409180 425582 440805 464143 856228 935253"/>
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="dfb3cc524dcf40186fb07def088aa468" outputs="0=1584f252145e7b4d2d9b16cc7f8ea1e1" branches="1"/>
 </step>
 <step role="own" line="3" keyword="When" phase="when" text="I add 2 pears" definition="a04da878ca8cdb045150177ccab92976">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="07c5ddece32ac131d8b1331a347e6ff6" from="0" branches="2 3"/>
 </step>
 <step role="own" line="4" keyword="Then" phase="then" text="the cart holds 2" definition="7e6d346e3ed6b8eb7e7af5f2f20c097f">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="85d725b95212d63a3682ed8a71181943" from="0" outputs="0=7acdf0cc6abd428246907c730d464895" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="b64a16125860fe6eda900f83cee90244" from="2" outputs="0=7acdf0cc6abd428246907c730d464895"/>
 </step>
</scenario>
<scenario file="features/cart.feature" line="5" name="Pears in other words" suite="TestFeatures example.com/shop.initialize" dir="." look="1" position="2" status="passed" nanoseconds="257293" context="4b44bdb7d40ec6845b66ca7a247ebba4">
 <used entered="28779 409180 425582 440805 464143 856228 935253"/>
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="dfb3cc524dcf40186fb07def088aa468" outputs="0=1584f252145e7b4d2d9b16cc7f8ea1e1" branches="1"/>
 </step>
 <step role="own" line="6" keyword="When" phase="when" text="I put pears in, 2 of them" definition="82492aa7ec9da66ee5c1df6df436756f">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="07c5ddece32ac131d8b1331a347e6ff6" from="0" branches="2 3"/>
 </step>
 <step role="own" line="7" keyword="Then" phase="then" text="the cart holds 2" definition="7e6d346e3ed6b8eb7e7af5f2f20c097f">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="85d725b95212d63a3682ed8a71181943" from="0" outputs="0=7acdf0cc6abd428246907c730d464895" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="b64a16125860fe6eda900f83cee90244" from="2" outputs="0=7acdf0cc6abd428246907c730d464895"/>
 </step>
</scenario>
<branch id="5" at="cart/cart.go:14:25"/>
<scenario file="features/cart.feature" line="8" name="Second thoughts" suite="TestFeatures example.com/shop.initialize" dir="." look="1" position="3" status="passed" nanoseconds="276723" context="4b44bdb7d40ec6845b66ca7a247ebba4">
 <used entered="207590 220627 409180 425582 440805 464143 856228 935253 994644"/>
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="dfb3cc524dcf40186fb07def088aa468" outputs="0=1584f252145e7b4d2d9b16cc7f8ea1e1" branches="1"/>
 </step>
 <step role="own" line="9" keyword="When" phase="when" text="I add 3 figs" definition="b9213b1dbd3802656a5883c1f343d361">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="05952c63239f64582a2bfda3c4618c41" from="0" branches="2 3"/>
 </step>
 <step role="own" line="10" keyword="And" phase="when" text="I empty the cart" definition="347ed015d84f51b9d828131ead2f9e11">
  <call type="example.com/shop/cart.Cart" name="Empty" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Empty" input="85d725b95212d63a3682ed8a71181943" from="0" branches="5"/>
 </step>
 <step role="own" line="11" keyword="Then" phase="then" text="the cart holds 0" definition="bff331ebb709e8f1619550ba16f3e6e4">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="3" kind="call" name="example.com/shop/cart.Cart.Count" input="85d725b95212d63a3682ed8a71181943" from="0" outputs="0=4b71c31ac7407d353636d3d3d75307f8" branches="4"/>
  <event n="4" kind="check" name="Count() == _" input="fe931cce066027cd41ce874d7f05667f" from="3" outputs="0=4b71c31ac7407d353636d3d3d75307f8"/>
 </step>
</scenario>
<scenario file="features/cart.feature" line="2" name="Pears" suite="TestFeatures example.com/shop.initialize" dir="." look="2" position="2" status="passed" nanoseconds="497702" context="4b44bdb7d40ec6845b66ca7a247ebba4">
 <used entered="220627 409180 425582 440805 464143 856228 935253"/>
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="dfb3cc524dcf40186fb07def088aa468" outputs="0=1584f252145e7b4d2d9b16cc7f8ea1e1" branches="1"/>
 </step>
 <step role="own" line="3" keyword="When" phase="when" text="I add 2 pears" definition="a04da878ca8cdb045150177ccab92976">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="07c5ddece32ac131d8b1331a347e6ff6" from="0" branches="2 3"/>
 </step>
 <step role="own" line="4" keyword="Then" phase="then" text="the cart holds 2" definition="7e6d346e3ed6b8eb7e7af5f2f20c097f">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="85d725b95212d63a3682ed8a71181943" from="0" outputs="0=7acdf0cc6abd428246907c730d464895" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="b64a16125860fe6eda900f83cee90244" from="2" outputs="0=7acdf0cc6abd428246907c730d464895"/>
 </step>
</scenario>
<scenario file="features/cart.feature" line="5" name="Pears in other words" suite="TestFeatures example.com/shop.initialize" dir="." look="2" position="1" status="passed" nanoseconds="8215297" context="4b44bdb7d40ec6845b66ca7a247ebba4">
 <used entered="28779 409180 425582 440805 464143 856228 935253"/>
 <step role="hook">
  <call type="example.com/shop/cart" name="New" results="*example.com/shop/cart.Cart" depth="0"/>
  <event n="0" kind="call" name="example.com/shop/cart.New" input="dfb3cc524dcf40186fb07def088aa468" outputs="0=1584f252145e7b4d2d9b16cc7f8ea1e1" branches="1"/>
 </step>
 <step role="own" line="6" keyword="When" phase="when" text="I put pears in, 2 of them" definition="82492aa7ec9da66ee5c1df6df436756f">
  <call type="example.com/shop/cart.Cart" name="Add" params="string, int" depth="0"/>
  <event n="1" kind="call" name="example.com/shop/cart.Cart.Add" input="07c5ddece32ac131d8b1331a347e6ff6" from="0" branches="2 3"/>
 </step>
 <step role="own" line="7" keyword="Then" phase="then" text="the cart holds 2" definition="7e6d346e3ed6b8eb7e7af5f2f20c097f">
  <call type="example.com/shop/cart.Cart" name="Count" results="int" depth="0"/>
  <event n="2" kind="call" name="example.com/shop/cart.Cart.Count" input="85d725b95212d63a3682ed8a71181943" from="0" outputs="0=7acdf0cc6abd428246907c730d464895" branches="4"/>
  <event n="3" kind="check" name="Count() == _" input="b64a16125860fe6eda900f83cee90244" from="2" outputs="0=7acdf0cc6abd428246907c730d464895"/>
 </step>
</scenario>
</traces>
