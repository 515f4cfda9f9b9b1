Feature: Cart
  Scenario: Pears
    When I add 2 pears
    Then the cart holds 2
  Scenario: Figs
    When I add figs
      | 1 | 2 |
