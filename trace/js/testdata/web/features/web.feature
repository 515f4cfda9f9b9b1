Feature: Web

  Scenario: fetch
    When fetch orders

  Scenario: axios
    When axios orders

  Scenario: supertest
    When supertest orders

  Scenario: Playwright
    When Playwright buys

  Scenario: Selenium
    When Selenium buys

  Scenario: A program
    When the program greets

  Scenario: Assertions
    Then all libraries agree
