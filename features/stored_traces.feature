Feature: Stored traces
  A slow suite runs once. Its traces can then be compared and searched anywhere.

  Background:
    Given a shop with a godog suite
    And I have run "bddup trace --out traces.xml"

  Scenario: Traces of other code give no verdict
    Given a typo in the production code
    When I run "bddup check --traces traces.xml"
    Then the exit status is 2
    And the messages say "the suite does not build"

  Scenario: Traces give the verdict of their run
    When I run "bddup check --traces traces.xml --format json"
    Then the findings are:
      | kind      | redundant            | keep  | gates |
      | identical | Pears in other words | Pears | true  |

  Scenario: XPath finds the scenarios that call a method
    When I run "bddup query traces.xml //scenario[@look=1][.//call[@name='Empty']]/@name"
    Then the report is "Second thoughts"

  Scenario: Half a file gives no verdict
    Given the second half of "traces.xml" is lost
    When I run "bddup check --traces traces.xml"
    Then the exit status is 2
    And the messages say "the traces are cut off or damaged"
