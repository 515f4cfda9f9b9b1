Feature: More

  Scenario: Another file again
    Given the case another_file
    When 1 pins arrive

  Scenario: The file again
    Given the case the_file
    When the glue reads the file

  Scenario: The feature again
    Given the case the_feature
    When the glue reads the feature
