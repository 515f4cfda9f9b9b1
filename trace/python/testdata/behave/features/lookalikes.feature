Feature: Lookalikes

  Scenario: Another file
    Given the case another_file
    When 1 pins arrive

  Scenario: Another pattern
    Given the case another_pattern
    When 1 pins arrive

  Scenario: Another pattern again
    Given the case another_pattern
    When the van unloads 1 pins

  Scenario: One closure
    Given the case one_closure
    When it is painted red

  Scenario: One closure again
    Given the case one_closure
    When it is painted red

  Scenario Outline: Equal rows <unused>
    Given the case equal_rows
    When 1 pins arrive

    Examples:
      | unused |
      | one    |
      # between the rows
      | two    |

  Scenario: A queue in the glue
    Given the case a_queue_in_the_glue
    When a coupon is used

  Scenario: A queue in the glue again
    Given the case a_queue_in_the_glue
    When a coupon is used

  Scenario: A counter in an object
    Given the case a_counter_in_an_object
    When a voucher is used

  Scenario: A counter in an object again
    Given the case a_counter_in_an_object
    When a voucher is used

  Scenario: A count in production
    Given the case a_count_in_production
    When the shop is visited

  Scenario: A count in production again
    Given the case a_count_in_production
    When the shop is visited

  Scenario: A flag in the glue
    Given the case a_flag_in_the_glue
    When the oven is used

  Scenario: A flag in the glue again
    Given the case a_flag_in_the_glue
    When the oven is used

  Scenario: Given or Then
    Given the case given_or_then
    Given the door is open

  Scenario: Given or Then again
    Given the case given_or_then
    Then the door is open

  Scenario: Text or number
    Given the case text_or_number
    When 7 is kept as a number

  Scenario: Text or number again
    Given the case text_or_number
    When 7 is kept as text

  Scenario: A converter
    Given the case a_converter
    When 0.5 dozen are kept

  Scenario: A converter again
    Given the case a_converter
    When .50 dozen are kept

  Scenario: Two closures
    Given the case two_closures
    When it is painted red

  Scenario: Two closures again
    Given the case two_closures
    When it is painted blue

  Scenario: One decorator
    Given the case one_decorator
    When the light goes on

  Scenario: One decorator again
    Given the case one_decorator
    When the light goes off

  Scenario: The current test
    Given the case the_current_test
    When the current test is looked up

  Scenario: The current test again
    Given the case the_current_test
    When the current test is looked up

  @titled
  Scenario: A hook's title
    Given the case a_hooks_title
    When 1 pins arrive

  @titled
  Scenario: A hook's title again
    Given the case a_hooks_title
    When 1 pins arrive

  @keyworded
  Scenario: A hook's keyword
    Given the case a_hooks_keyword
    When 1 pins arrive
    And 2 pins arrive

  @keyworded
  Scenario: A hook's keyword again
    Given the case a_hooks_keyword
    When 1 pins arrive
    When 2 pins arrive

  Scenario: A step's title
    Given the case a_steps_title
    When the glue reads the title

  Scenario: A step's title again
    Given the case a_steps_title
    When the glue reads the title

  @JIRA-7
  Scenario: A ticket
    Given the case a_ticket
    When the glue reads the ticket

  @JIRA-8
  Scenario: A ticket again
    Given the case a_ticket
    When the glue reads the ticket

  @JIRA-8
  Scenario: No such ticket
    Given the case no_such_ticket
    When the glue reads the ticket

  @JIRA-9
  Scenario: No such ticket again
    Given the case no_such_ticket
    When the glue reads the ticket

  Scenario: The spelling
    Given the case the_spelling
    When the glue reads the spelling

  Scenario: The spelling again
    Given the case the_spelling
    When the glue reads the spelling

  Scenario Outline: Read rows <unused>
    Given the case read_rows
    When the glue reads the row

    Examples:
      | unused |
      | one    |
      # between the rows
      | two    |

  Scenario: A printed title
    Given the case a_printed_title
    When the title is printed

  Scenario: A printed title again
    Given the case a_printed_title
    When the title is printed

  Scenario: Nested steps
    Given the case nested_steps
    When a step runs others

  Scenario: Nested steps again
    Given the case nested_steps
    When a step runs others

  Scenario: One feature
    Given the case one_feature
    When the glue reads the feature

  Scenario: One feature again
    Given the case one_feature
    When the glue reads the feature

  @choosy
  Scenario: Neither is slow
    Given the case neither_is_slow
    When 1 pins arrive

  @choosy
  Scenario: Neither is slow again
    Given the case neither_is_slow
    When 1 pins arrive

  @choosy
  Scenario: Slow or quick
    Given the case slow_or_quick
    When 1 pins arrive

  @choosy
  Scenario: Quick or slow
    Given the case slow_or_quick
    When 1 pins arrive

  Scenario: A written title
    Given the case a_written_title
    When the title is written to a file

  Scenario: A written title again
    Given the case a_written_title
    When the title is written to a file

  Scenario: The line
    Given the case the_line
    When the glue reads the line

  Scenario: The line again
    Given the case the_line
    When the glue reads the line

  Scenario: The place
    Given the case the_place
    When the glue reads the place

  Scenario: The place again
    Given the case the_place
    When the glue reads the place

  Scenario: The fields
    Given the case the_fields
    When the glue reads the fields

  Scenario: The fields again
    Given the case the_fields
    When the glue reads the fields

  Scenario: The copy
    Given the case the_copy
    When the glue reads the copy

  Scenario: The copy again
    Given the case the_copy
    When the glue reads the copy

  Scenario: The getter
    Given the case the_getter
    When the glue reads the getter

  Scenario: The getter again
    Given the case the_getter
    When the glue reads the getter

  Scenario: The file
    Given the case the_file
    When the glue reads the file

  Scenario: The feature
    Given the case the_feature
    When the glue reads the feature

  @JIRA-1
  Scenario: The tags
    Given the case the_tags
    When the glue reads the tags

  @JIRA-2
  Scenario: The tags again
    Given the case the_tags
    When the glue reads the tags

  @tagged @JIRA-1
  Scenario: A hook's tags
    Given the case a_hooks_tags
    When 1 pins arrive

  @tagged @JIRA-2
  Scenario: A hook's tags again
    Given the case a_hooks_tags
    When 1 pins arrive

  @signed
  Scenario: A last hook's title
    Given the case a_last_hooks_title
    When 1 pins arrive

  @signed
  Scenario: A last hook's title again
    Given the case a_last_hooks_title
    When 1 pins arrive

  @cleaned
  Scenario: A clean-up
    Given the case a_clean_up
    When 1 pins arrive

  @cleaned
  Scenario: A clean-up again
    Given the case a_clean_up
    When 1 pins arrive
    And 2 pins arrive

  @watched
  Scenario: A silent check
    Given the case a_silent_check
    When 1 pins arrive

  @watched
  Scenario: A silent check again
    Given the case a_silent_check
    When 1 pins arrive
    And 2 pins arrive

  @foreseen
  Scenario: Steps ahead
    Given the case steps_ahead
    When 1 pins arrive

  @foreseen
  Scenario: Steps ahead again
    Given the case steps_ahead
    When 1 pins arrive
    And 2 pins arrive

  Scenario: Doc strings
    Given the case doc_strings
    And this
      """
      a
      """

  Scenario: Doc strings again
    Given the case doc_strings
    And this
      """
      b
      """

  Scenario: Tables
    Given the case tables
    And this
      | a |
      | 1 |

  Scenario: Tables again
    Given the case tables
    And this
      | b |
      | 1 |

  Scenario: Bare headings
    Given the case bare_headings
    And this
      | a |

  Scenario: Bare headings again
    Given the case bare_headings
    And this
      | b |

  Scenario: A table's line
    Given the case a_tables_line
    And the table's line
      | a |
      | 1 |

  Scenario: A table's line again
    Given the case a_tables_line
    And the table's line
      | a |
      | 1 |

  Scenario: Described
    as one thing

    When the glue reads the description

  Scenario: Described again
    as another

    When the glue reads the description
