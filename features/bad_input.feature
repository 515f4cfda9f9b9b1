Feature: Bad input
  When there can be no verdict, bddup says why and what to try.

  Scenario: A folder without a suite
    When I run "bddup check"
    Then the exit status is 2
    And the messages say "no suite found"
    And the messages say "--mode static"

  Scenario: Code that does not compile
    Given a shop with a godog suite
    And a typo in the production code
    When I run "bddup check"
    Then the exit status is 2
    And the messages say "cart/typo.go:3:9: undefined: typo"
    And the report is ""

  Scenario: No step is defined
    Given a shop with a godog suite
    And the scenarios:
      """
      Scenario: Flying
        When I fly
      """
    When I run "bddup check"
    Then the exit status is 2
    And the messages say "Check that the suite registers its step definitions"

  Scenario: A mode that does not exist
    When I run "bddup check --mode fuzzy"
    Then the exit status is 2
    And the messages say "choose one of semantic, paper, static"
