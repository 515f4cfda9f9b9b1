Feature: Other

  Scenario: A fixture of the folder again
    Given the case a_fixture_of_the_folder
    When the glue reads the currency

  Scenario: A hook of the folder again
    Given the case a_hook_of_the_folder
    When 1 pins arrive
