Feature: Loans, fines and the catalogue

  Scenario: A lent book is missing from the shelves
    Given an open library
    And the book "Dracula"
    And the member Ben
    When Ben borrows "Dracula"
    Then "Dracula" is not on the shelf

  Scenario: Four days overdue at the daily rate
    Given an open library
    And Oz has "Rebecca" on loan
    And daily fines
    When "Rebecca" is returned 4 days late
    Then the fine is 100 cents

  Scenario: Three euros for twelve days
    Given an open library
    When Kit brings back a borrowed "Middlemarch" 12 days after it was due
    Then the charge is 3 euros

  Scenario: Sixty days overdue costs a member their rights
    Given an open library
    And Ned has "Persuasion" on loan
    When Ned hands in "Persuasion" 60 days overdue
    Then Ned's membership is suspended

  Scenario: Under three weeks late keeps a member in good standing
    Given the library has lent "Kim" to Una
    When Una hands in "Kim" 20 days overdue
    Then Una is still in good standing

  Scenario: Two days over is forgiven
    Given an open library
    And the member Kit
    And the book "Middlemarch"
    And Kit borrows "Middlemarch"
    When "Middlemarch" is returned 2 days late
    Then there is nothing to pay

  Scenario: Nothing is cut from a note
    Given an open library
    When the librarian writes the note "Spine cracked."
    Then the note is 14 characters long

  Scenario: A search counts the matching titles
    Given a library that stocks:
      | Utopia            |
      | War of the Worlds |
      | The Art of War    |
      | War and Peace     |
    When a reader looks for titles with "War"
    Then 3 titles come up
