Feature: More

  Scenario: Another file again
    Given the case another_file
    When 1 pins arrive

  Scenario: A database again
    Given the case a_database
    When the glue reads the database

  Scenario: The module again
    Given the case the_module
    When the glue reads the module

  @filed
  Scenario: A hook's file again
    Given the case a_hooks_file
    When 1 pins arrive

  Scenario: A module's fixture again
    Given the case a_modules_fixture
    When the glue reads the till
