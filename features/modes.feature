Feature: Modes
  The default mode compares calls with their values, paper mode compares their
  signatures alone, and static mode compares the text of the steps.

  Background:
    Given a shop with a godog suite
    And the scenarios:
      """
      Scenario: Pears
        When I add 2 pears
        Then the cart holds 2
      Scenario: Figs
        When I add 3 figs
        Then the cart holds 3
      """

  Scenario: The same calls on other data are only advice
    When I run "bddup check --format json"
    Then the exit status is 0
    And the findings are:
      | kind      | redundant | keep  | gates |
      | same-path | Figs      | Pears | false |

  Scenario: Paper mode does not see the data
    When I run "bddup check --mode paper --format json"
    Then the exit status is 1
    And the findings are:
      | kind      | redundant | keep  | gates |
      | identical | Figs      | Pears | true  |

  Scenario: Static mode finds copied steps, and needs no code that builds
    Given a typo in the production code
    And the scenarios:
      """
      Scenario: Figs again
        When I add 3 figs
        Then the cart holds 3
      """
    When I run "bddup check --mode static --format json"
    Then the findings are:
      | kind      | redundant  | keep | gates |
      | identical | Figs again | Figs | true  |
