Feature: Hooks

  Scenario: A logged title
    When the desk takes an iterator of titles

  Scenario: A logged title, pasted
    When the desk takes an iterator of titles

  @tagged @JIRA-6
  Scenario: A tag that glue passes over
    When the desk takes an iterator of tags

  @tagged @JIRA-7
  Scenario: A tag that glue acts on
    When the desk takes an iterator of tags

  @JIRA-8
  Scenario: A tag without a hook
    When the desk takes an iterator of hooks

  @JIRA-9
  Scenario: A tag with a hook
    When the desk takes an iterator of hooks

  Scenario: A database is opened
    Given a database

  Scenario: A database is opened and used
    Given a database
    Then the desk has 1

  Scenario: Maps that nobody may call
    When the desk takes maps that count their calls
    Then no map was called

  Scenario: Maps that nobody may call, pasted
    When the desk takes maps that count their calls
    Then no map was called

  @audit
  Scenario: A ticket waits
    When a ticket is drawn

  @audit
  Scenario: A ticket is called
    When a ticket is drawn
    And the ticket is called
