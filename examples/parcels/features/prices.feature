Feature: Prices

  Background:
    Given a running depot

  Scenario Outline: <case>
    When I ask the price of <grams> g to Bristol
    Then it costs <cents> cents

    Examples:
      | case               | grams | cents |
      | Exactly a kilo     | 1000  | 300   |
      | A gram over a kilo | 1001  | 600   |
      | Four kilos         | 4000  | 1200  |

  Scenario: The price of a box of books
    When I ask the price of 4000 g to Bristol
    Then it costs 1200 cents

  Scenario: Each town has its tariff
    Given a kilo to Oban costs 700 cents
    And a kilo to Wick costs 900 cents
    When I ask the price of 2000 g to Oban
    Then it costs 1400 cents

  Scenario: Another town's tariff does not apply
    Given a kilo to Wick costs 900 cents
    And a kilo to Oban costs 700 cents
    When I ask the price of 2000 g to Oban
    Then it costs 1400 cents
