Feature: Many calls

  Scenario: One call short of the limit
    When production makes 3000000 calls
    And another thread makes 999999 calls

  Scenario: One call short of the limit, pasted
    When production makes 3000000 calls
    And another thread makes 999999 calls

  Scenario: At the limit
    When production makes 3000001 calls
    And another thread makes 999999 calls

  Scenario: At the limit, pasted
    When production makes 3000001 calls
    And another thread makes 999999 calls
