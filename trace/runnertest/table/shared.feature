# Each scenario starts with a new, empty store from production, which has:
#
#   receive(item, n)  adds units           units(item)  says how many there are
#   sell(item, n)     takes them, or refuses if there are too few
#   find(item)        gives a record with item and units, typed as any object, or nothing
#   label(item)       gives the units as text    note(text)  keeps a text
#   watch(listener)   from then on, receive tells the listener from a thread of its own
#   audit()           says whether no item has a negative number of units
#   register(name)    adds to a set that lasts for the whole process, with a branch for a known name
#
# A hook before each scenario logs its title. A hook after the scenarios tagged @audited
# fails unless audit() holds. Each other step has a definition of its own, which does
# what its words say; a comment says where that is not plain.
Feature: What gates, for every runner

  Scenario: Apples arrive
    When 3 apples arrive
    Then 3 apples are in store

  Scenario: Apples arrive, pasted
    When 3 apples arrive
    Then 3 apples are in store

  # The listener is glue's. The Then waits until it has heard of the item.
  Scenario: A delivery is announced
    Given a listener
    When 1 bells arrive
    And 2 whistles arrive
    Then the listener hears of whistles

  Scenario: A delivery is announced, pasted
    Given a listener
    When 1 bells arrive
    And 2 whistles arrive
    Then the listener hears of whistles

  @JIRA-1
  Scenario: Cherries arrive
    When 4 cherries arrive
    Then 4 cherries are in store

  @JIRA-2 @JIRA-3
  Scenario: Cherries arrive for another ticket
    When 4 cherries arrive
    Then 4 cherries are in store

  # The first Then uses the language's usual assertion library, and the second a plain if.
  Scenario: Eggs arrive
    When 24 eggs arrive
    Then 24 eggs are in store

  Scenario: Two dozen eggs
    When the van brings 2 dozen eggs
    Then the count of eggs is 24

  Scenario: Figs are sold
    When 5 figs arrive
    And 2 figs are sold
    Then 3 figs are in store

  Scenario: Figs come and go
    When 5 figs arrive and 2 are sold
    Then 3 figs are in store

  # Picking only keeps the item and the number in glue.
  Scenario: Grapes arrive
    When 6 grapes arrive
    Then 6 grapes are in store

  Scenario: Grapes are picked and sent
    Given 6 grapes are picked
    When what was picked is sent
    Then 6 grapes are in store

  Scenario: Kiwis arrive
    When 7 kiwis arrive
    Then 7 kiwis are in store

  Scenario: Kiwis arrive and are sold
    When 7 kiwis arrive
    Then 7 kiwis are in store
    When 7 kiwis are sold
    Then 0 kiwis are in store

  Scenario: One lemon
    When 1 lemons arrive
    Then 1 lemons are in store

  Scenario: Two lemons
    When 2 lemons arrive
    Then 2 lemons are in store

  Scenario: Mangos, then melons
    When 1 mangos arrive
    And 2 melons arrive
    Then 1 mangos are in store

  Scenario: Melons, then mangos
    When 2 melons arrive
    And 1 mangos arrive
    Then 1 mangos are in store

  Scenario: Nuts, then olives
    When 1 nuts arrive
    Then 1 nuts are in store
    And 0 olives are in store

  Scenario: Olives, then nuts
    When 1 nuts arrive
    Then 0 olives are in store
    And 1 nuts are in store

  Scenario: Pears are counted once
    When 2 pears arrive
    Then 2 pears are in store
    When 1 pears are sold

  Scenario: Pears are counted twice
    When 2 pears arrive
    Then 2 pears are in store
    And 2 pears are in store
    When 1 pears are sold

  Scenario: Plums are counted at the end
    When 2 plums arrive
    And 1 plums are sold
    Then 1 plums are in store

  Scenario: Plums are counted on the way
    When 2 plums arrive
    Then 2 plums are in store
    When 1 plums are sold
    Then 1 plums are in store

  Scenario: Quinces arrive
    When 1 quinces arrive
    Then 1 quinces are in store

  @nightly
  Scenario: Quinces arrive at night
    When 1 quinces arrive
    Then 1 quinces are in store

  Scenario: A short title
    When the title is noted
    Then 0 titles are in store

  Scenario: A title with "quotes" in it
    When the title is noted
    Then 0 titles are in store

  Scenario: Radishes arrive
    When 1 radishes arrive
    Then 1 radishes are in store

  Scenario: Radishes are looked at first
    When 1 radishes arrive after a look at their number
    Then 1 radishes are in store

  # The first When calls find and drops the result. The second casts it to the record's type.
  Scenario: Sloes are looked up
    When 1 sloes arrive
    And sloes are looked up
    Then 1 sloes are in store

  Scenario: Sloes have a record
    When 1 sloes arrive
    And sloes are looked up as a record
    Then 1 sloes are in store

  # The first When calls label and drops the result. The second fails unless it parses as a number.
  Scenario: Tomatoes are labelled
    When 1 tomatoes arrive
    And tomatoes are labelled
    Then 1 tomatoes are in store

  Scenario: Tomatoes are labelled with a number
    When 1 tomatoes arrive
    And tomatoes are labelled with a number
    Then 1 tomatoes are in store

  # "Should" makes the same assertion as "are in store", and only logs its failure.
  Scenario: Turnips are hoped for
    When 1 turnips arrive
    Then 1 turnips should be in store

  Scenario: Turnips are there
    When 1 turnips arrive
    Then 1 turnips are in store

  # "Are sold" fails on a refusal, and "may be sold" ignores it.
  Scenario: Walnuts may be sold
    When 2 walnuts arrive
    And 1 walnuts may be sold
    Then 0 hazelnuts are in store

  Scenario: Walnuts are sold
    When 2 walnuts arrive
    And 1 walnuts are sold
    Then 0 hazelnuts are in store

  # The second Then also checks, by a library's regular expression, that the label is all digits.
  Scenario: Yams are counted
    When 1 yams arrive
    Then yams are labelled, and 1 are in store

  Scenario: Yams are counted in digits
    When 1 yams arrive
    Then yams are labelled in digits, and 1 are in store

  @audited
  Scenario: Leeks are sold out
    When 1 leeks arrive
    And 1 leeks are sold

  @audited
  Scenario: Leeks are sold out and come back
    When 1 leeks arrive
    And 1 leeks are sold
    And 5 leeks arrive

  Scenario: Ann registers
    When Ann registers
    Then 0 cards are in store

  Scenario: Ann registers again
    When Ann registers
    Then 0 cards are in store

  Scenario: Quinces are counted
    When 4 quinces arrive
    Then 4 quinces are in store

  # The first Then only keeps the number, for the second.
  Scenario: Quinces are counted in two steps
    When 4 quinces arrive
    Then the number is 4
    And so many quinces are there
