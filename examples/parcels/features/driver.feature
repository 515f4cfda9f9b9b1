Feature: The driver's morning

  Scenario: The driver keys in two parcels
    Given the driver keys in 400 grams for Oz
    And the driver keys in 600 grams for Pia
    When the driver prints the manifest
    Then the load weighs 1000 grams

  Scenario: The driver prints the round
    Given today's round is:
      | Quin | 1500 |
      | Rae  | 250  |
    When the driver prints today's round
    Then the load weighs 1750 grams

  Scenario: There is room in the van
    Given the van carries 9 kg
    And the driver keys in 8000 grams for Sam
    When the driver prints the manifest
    Then the van may leave
