Feature: Exit status
  A pipeline can rely on it: 0 if nothing gates, 1 if a finding gates, and 2 if
  there is no verdict.

  Background:
    Given a shop with a godog suite

  Scenario Outline: A duplicate gates in <format> format
    When I run "bddup check --format <format>"
    Then the exit status is 1

    Examples:
      | format |
      | text   |
      | json   |

  Rule: A scenario that did not pass is listed, and never compared

    Background:
      Given the scenarios:
        """
        Scenario: Right
          Then the cart holds 0
        Scenario: Wrong
          Then the cart holds 1
        Scenario: Wrong again
          Then the cart holds 1
        """

    Scenario: The others still get a verdict
      When I run "bddup check"
      Then the exit status is 0
      And the report says "Wrong again: failed"

    Scenario: With --strict there is none
      When I run "bddup check --strict"
      Then the exit status is 2
      And the messages say "not every scenario passed (2 failed)"
