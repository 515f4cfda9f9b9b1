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

  Scenario: A folder
    Given the case a_folder
    When the glue reads the folder

  Scenario: A folder again
    Given the case a_folder
    When the glue reads the folder

  Scenario: A database
    Given the case a_database
    When the glue reads the database

  Scenario: One module
    Given the case one_module
    When the glue reads the till

  Scenario: One module again
    Given the case one_module
    When the glue reads the till

  Scenario: An empty body again
    Given the case an_empty_body
    When 1 pins arrive

  Scenario: The node
    Given the case the_node
    When the glue reads the node

  Scenario: The node again
    Given the case the_node
    When the glue reads the node

  Scenario: The function
    Given the case the_function
    When the glue reads the function

  Scenario: The function again
    Given the case the_function
    When the glue reads the function

  Scenario: The keywords
    Given the case the_keywords
    When the glue reads the keywords

  Scenario: The keywords again
    Given the case the_keywords
    When the glue reads the keywords

  Scenario: The module
    Given the case the_module
    When the glue reads the module

  @JIRA-1
  Scenario: The marks
    Given the case the_marks
    When the glue reads the marks

  @JIRA-2
  Scenario: The marks again
    Given the case the_marks
    When the glue reads the marks

  @lined
  Scenario: A hook's line
    Given the case a_hooks_line
    When 1 pins arrive

  @lined
  Scenario: A hook's line again
    Given the case a_hooks_line
    When 1 pins arrive

  @filed
  Scenario: A hook's file
    Given the case a_hooks_file
    When 1 pins arrive

  Scenario: Plain
    Given the case plain
    When 1 pins arrive

  Scenario: Marked by title
    Given the case plain
    When 1 pins arrive

  Scenario Outline: Parameter rows <unused>
    Given the case parameter_rows
    When the glue reads the parameters

    Examples:
      | unused |
      | one    |
      # between the rows
      | two    |

  Scenario: A module's fixture
    Given the case a_modules_fixture
    When the glue reads the till

  Scenario: A silent check
    Given the case a_silent_check
    When the glue reads the guard

  Scenario: A silent check again
    Given the case a_silent_check
    When the glue reads the guard
    And 1 pins arrive

  Scenario: A with block
    Given the case a_with_block
    When the glue reads the lock

  Scenario: A with block again
    Given the case a_with_block
    When the glue reads the lock
    And 1 pins arrive

  Scenario: A finalizer
    Given the case a_finalizer
    When the glue reads the finalizer

  Scenario: A finalizer again
    Given the case a_finalizer
    When the glue reads the finalizer
    And 1 pins arrive

  Scenario: Targets
    Given the case targets
    And a payer

  Scenario: Targets again
    Given the case targets
    And a payee

  Scenario: Converters
    Given the case converters
    When 7 is read as it is

  Scenario: Converters again
    Given the case converters
    When 7 is read as a number

  Scenario: A body
    Given the case a_body
    When 1 pins arrive

  Scenario: A fixture
    Given the case a_fixture
    When 1 pins arrive

  Scenario: A mark
    Given the case a_mark
    When 1 pins arrive

  Scenario: A patch
    Given the case a_patch
    When 1 pins arrive

  Scenario: Parameters
    Given the case parameters
    When the glue reads the currency

  Scenario: A fixture of the module
    Given the case a_fixture_of_the_module
    When the glue reads the currency

  Scenario: A step of the module
    Given the case a_step_of_the_module
    When the bell rings

  Scenario: An autouse fixture
    Given the case an_autouse_fixture
    When 1 pins arrive

  Scenario: A fixture of the folder
    Given the case a_fixture_of_the_folder
    When the glue reads the currency

  Scenario: A hook of the folder
    Given the case a_hook_of_the_folder
    When 1 pins arrive
