Feature: Overriding

  Scenario: A fixture of the module again
    Given the case a_fixture_of_the_module
    When the glue reads the currency

  Scenario: A step of the module again
    Given the case a_step_of_the_module
    When the bell rings
