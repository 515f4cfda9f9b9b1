Feature: Alike

  @title
  Scenario: Title, one
    Given the case "title"

  @title
  Scenario: Title, other
    Given the case "title"

  @destructured
  Scenario: Destructured, one
    Given the case "destructured"

  @destructured
  Scenario: Destructured, other
    Given the case "destructured"

  @line
  Scenario: Line, one
    Given the case "line"

  @line
  Scenario: Line, other
    Given the case "line"

  @id
  Scenario: Id, one
    Given the case "id"

  @id
  Scenario: Id, other
    Given the case "id"

  @json
  Scenario: JSON, one
    Given the case "json"

  @json
  Scenario: JSON, other
    Given the case "json"

  @clone
  Scenario: Clone, one
    Given the case "clone"

  @clone
  Scenario: Clone, other
    Given the case "clone"

  @spread
  Scenario: Spread, one
    Given the case "spread"

  @spread
  Scenario: Spread, other
    Given the case "spread"

  @later
  Scenario: Later, one
    Given the case "later"

  @later
  Scenario: Later, other
    Given the case "later"

  @callback
  Scenario: Callback, one
    Given the case "callback"

  @callback
  Scenario: Callback, other
    Given the case "callback"

  @arguments
  Scenario: Arguments, one
    Given the case "arguments"

  @arguments
  Scenario: Arguments, other
    Given the case "arguments"

  @loggedCall
  Scenario: Logged call, one
    Given the case "logged call"

  @loggedCall
  Scenario: Logged call, other
    Given the case "logged call"

  @loggedAssignment
  Scenario: Logged assignment, one
    Given the case "logged assignment"

  @loggedAssignment
  Scenario: Logged assignment, other
    Given the case "logged assignment"

  @ownConsole
  Scenario: Own console, one
    Given the case "own console"

  @ownConsole
  Scenario: Own console, other
    Given the case "own console"

  @captured
  Scenario: Captured, one
    Given the case "captured"

  @captured
  Scenario: Captured, other
    Given the case "captured"

  @afterTitle
  Scenario: After title, one
    Given the case "after title"

  @afterTitle
  Scenario: After title, other
    Given the case "after title"

  @tags @JIRA-1
  Scenario: Tags, one
    Given the case "tags"

  @tags @JIRA-1 @JIRA-2
  Scenario: Tags, other
    Given the case "tags"

  @JIRA-hook
  Scenario: Before by tag, one
    Given the case "before by tag"

  Scenario: Before by tag, other
    Given the case "before by tag"

  @JIRA-after
  Scenario: After by tag, one
    Given the case "after by tag"

  Scenario: After by tag, other
    Given the case "after by tag"

  @JIRA-step
  Scenario: Step hook by tag, one
    Given the case "step hook by tag"

  Scenario: Step hook by tag, other
    Given the case "step hook by tag"

  @uri
  Scenario: File, one
    Given the case "file"

  @feature
  Scenario: Feature, one
    Given the case "feature"

  @steps
  Scenario: Steps, one
    Given the case "steps"

  @steps
  Scenario: Steps, other
    Given the case "steps"
    And a box

  @looks
  Scenario: Last state, one
    Given the case "last state"

  @looks
  Scenario: Last state, other
    Given the case "last state"
    And a box

  @text
  Scenario: Step text, one
    Given the case "step text"
    And a box

  @text
  Scenario: Step text, other
    Given the case "step text"
    And a crate

  @type
  Scenario: Step type, one
    Given the case "step type"
    When a box

  @type
  Scenario: Step type, other
    Given the case "step type"
    Then a box

  Scenario: Parameter type, one
    Given the case "parameter type"
    And a small parcel

  Scenario: Parameter type, other
    Given the case "parameter type"
    And a tiny parcel

  Scenario: Groups, one
    Given the case "groups"
    And the span 1-3

  Scenario: Groups, other
    Given the case "groups"
    And the span 2-4

  Scenario: Digits, one
    Given the case "digits"
    And the weight 1.0

  Scenario: Digits, other
    Given the case "digits"
    And the weight 1.00

  Scenario: Optional group, one
    Given the case "optional group"
    And an old shelf

  Scenario: Optional group, other
    Given the case "optional group"
    And a new shelf

  Scenario: Factory, one
    Given the case "factory"
    And a red light

  Scenario: Factory, other
    Given the case "factory"
    And a green light

  Scenario: Repeated key, one
    Given the case "repeated key"
    And the rows
      | k | 1 |
      | k | 3 |

  Scenario: Repeated key, other
    Given the case "repeated key"
    And the rows
      | k | 2 |
      | k | 3 |

  Scenario: Cells, one
    Given the case "cells"
    And the rows
      | ab | c |

  Scenario: Cells, other
    Given the case "cells"
    And the rows
      | a | bc |

  Scenario: Indent, one
    Given the case "indent"
    And the text
      """
      a
      """

  Scenario: Indent, other
    Given the case "indent"
    And the text
      """
        a
      """

  Scenario: Queue, one
    Given the case "queue"
    When the next of the queue is noted

  Scenario: Queue, other
    Given the case "queue"
    When the next of the queue is noted

  Scenario: Once, one
    Given the case "once"
    When the shop is prepared once

  Scenario: Once, other
    Given the case "once"
    When the shop is prepared once

  Scenario: Visits, one
    Given the case "visits"
    When the shop is visited

  Scenario: Visits, other
    Given the case "visits"
    When the shop is visited

  Scenario: Lazy import, one
    Given the case "lazy import"
    When a plug-in is loaded

  Scenario: Lazy import, other
    Given the case "lazy import"
    When a plug-in is loaded

  @flaky
  Scenario: Retry, one
    Given the case "retry"
    Then it works at the second try

  @flaky
  Scenario: Retry, other
    Given the case "retry"
    Then it works at the second try

  Scenario: Other words, one
    Given the case "other words"
    And a box

  Scenario: Other words, other
    Given the case "other words"
    And a bag

  @onFailure
  Scenario: On failure, one
    Given the case "on failure"

  @onFailure
  Scenario: On failure, other
    Given the case "on failure"

  @uri
  Scenario: Same file, one
    Given the case "same file"

  @uri
  Scenario: Same file, other
    Given the case "same file"

  @rewritten
  Scenario: Rewritten, one
    Given the case "rewritten"

  @rewritten
  Scenario: Rewritten, other
    Given the case "rewritten"

  Scenario: Random, one
    Given the case "random"
    When a random text is noted

  Scenario: Random, other
    Given the case "random"
    When a random text is noted

  @row
  Scenario Outline: Row, <which>
    Given the case "row"

    Examples:
      | which |
      | one   |
      | other |

  Scenario: Users, one
    Given the case "users"
    When the next user is set

  Scenario: Users, other
    Given the case "users"
    When the next user is set
