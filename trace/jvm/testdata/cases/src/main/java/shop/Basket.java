package shop;

import java.util.Optional;

public record Basket(int cents, Optional<String> gift) {
    public static Basket of(int cents) { return new Basket(cents, Optional.of("mug").filter(mug -> cents >= 5000)); }
}
