Feature: The manifest command

  Scenario: Adding up standard input
    Given the input:
      """
      Oz,400
      Pia,600
      """
    When I run "manifest"
    Then the output contains "total: 1000 g"

  Scenario: An empty envelope adds nothing
    Given the input:
      """
      Oz,1000
      Pia,0
      """
    When I run "manifest"
    Then the output contains "total: 1000 g"

  Scenario: Adding up a file
    Given the file "round.csv":
      """
      Quin,1500
      Rae,250
      """
    When I run "manifest -in round.csv"
    Then the output contains "total: 1750 g"

  Scenario: A file may quote a name
    Given the file "round.csv":
      """
      "Quin, Jr",1500
      Rae,250
      """
    When I run "manifest -in round.csv"
    Then the output contains "total: 1750 g"

  Scenario: A load within the limit
    Given VAN_GRAMS is set to "9000"
    And the input:
      """
      Sam,8000
      """
    When I run "manifest"
    Then it exits with 0

  Scenario: A load exactly at the limit
    Given VAN_GRAMS is set to "8000"
    And the input:
      """
      Sam,8000
      """
    When I run "manifest"
    Then it exits with 0

  Scenario: An overloaded van
    Given VAN_GRAMS is set to "5000"
    And the file "heavy.csv":
      """
      Tam,5001
      """
    When I run "manifest -in heavy.csv"
    Then it exits with 1

  Scenario: A gram too many
    Given the file "heavy.csv":
      """
      Tam,5001
      """
    And VAN_GRAMS is set to "5000"
    When I run "manifest -in heavy.csv"
    Then it exits with 1

  Scenario Outline: Saving a manifest sorted by <key>
    Given the input:
      """
      Vic,900
      Uma,100
      """
    When I run "manifest -sort <key> -out manifest.txt"
    Then the file "manifest.txt" holds:
      """
      Uma: 100 g
      Vic: 900 g
      total: 1000 g
      """

    Examples:
      | key    |
      | name   |
      | weight |
