Feature: Checking a suite
  A team runs "bddup check" in its repository, and learns which scenarios it can delete.

  Background:
    Given a shop with a godog suite

  Scenario: The same behaviour in other words is a duplicate
    Given the scenarios:
      """
      Scenario: Adding
        When I add 2 pears
        Then the cart holds 2
      Scenario: Putting in
        When I put pears in, 2 of them
        Then the cart holds 2
      """
    When I run "bddup check"
    Then the exit status is 1
    And the report says "1 can be deleted"
    And no file of the project has changed

  Scenario: Each Examples row is a scenario, and a group has one keeper
    Given the scenarios:
      """
      Scenario Outline: Adding for <who>
        When I add <n> pears
        Then the cart holds <n>
        Examples:
          | who | n |
          | Ann | 2 |
          | Bob | 2 |
          | Eve | 2 |
      """
    When I run "bddup check --format json"
    Then the findings are:
      | kind      | redundant      | keep           | gates |
      | identical | Adding for Bob | Adding for Ann | true  |
      | identical | Adding for Eve | Adding for Ann | true  |

  Scenario: A scenario that another one continues can go
    Given the scenarios:
      """
      Scenario: Adding
        When I add 2 pears
        Then the cart holds 2
      Scenario: Adding and emptying
        When I add 2 pears
        Then the cart holds 2
        When I empty the cart
        Then the cart holds 0
      """
    When I run "bddup check --format json"
    Then the findings are:
      | kind     | redundant | keep                | gates |
      | subsumed | Adding    | Adding and emptying | true  |

  Scenario: Sharing a Background makes no duplicate
    Given the scenarios:
      """
      Background:
        Given I add 2 pears
      Scenario: Adding more
        When I add 1 fig
        Then the cart holds 3
      Scenario: Emptying
        When I empty the cart
        Then the cart holds 0
      """
    When I run "bddup check --format json"
    Then the exit status is 0
    And there are no findings

  Scenario: The team's own command runs the suite
    When I run "bddup check --verbose -- go test -v -run TestFeatures ."
    Then the exit status is 1
    And the messages say "--- PASS: TestFeatures"
