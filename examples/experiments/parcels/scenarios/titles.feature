Feature: Everyday depot work

  Scenario: A load exactly at the limit
    Given a parcel list with:
      | recipient | grams |
      | Alice     | 600   |
      | Bob       | 400   |
    When I run the manifest command with a limit of 1000 grams
    Then the command succeeds

  Scenario: Saving a manifest sorted by name
    Given a parcel list with:
      | recipient | grams |
      | Carol     | 300   |
      | Alice     | 600   |
      | Bob       | 400   |
    When I save the manifest sorted by name to "round.txt"
    Then the command succeeds
    And the file "round.txt" lists "Alice, Bob, Carol" in that order

  Scenario: The driver prints the round
    Given a parcel list with:
      | recipient | grams |
      | Alice     | 600   |
      | Bob       | 400   |
    When the driver prints the manifest
    Then the printout lists "Alice, Bob" in that order

  Scenario: A gram too many
    Given a parcel list with:
      | recipient | grams |
      | Alice     | 600   |
      | Bob       | 401   |
    When I run the manifest command with a limit of 1000 grams
    Then the command fails because the load is too heavy

  Scenario: Two facts about a scan
    Given a parcel has been registered for "Alice"
    When the parcel is scanned at "Leeds"
    And I track the parcel
    Then its status is "in transit"
    And it was last seen at "Leeds"

  Scenario: Exactly a kilo
    When I ask the price of a parcel of 1000 grams
    Then the price is 300 cents

  Scenario: Tracking finds the recipient
    Given a parcel has been registered for "Alice"
    When I track the parcel
    Then the recipient is "Alice"

  Scenario: An empty envelope adds nothing
    Given a parcel list with:
      | recipient | grams |
      | Alice     | 600   |
      | Bob       | 0     |
    When I run the manifest command
    Then the total weight is 600 grams
