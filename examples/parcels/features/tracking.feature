Feature: Tracking

  Background:
    Given a running depot

  Scenario: Tracking finds the recipient
    Given I book 950 g for Hal in Truro
    When I track it
    Then its recipient is "Hal"

  Scenario: A delivery, step by step
    Given I book 1500 g for Ida in Perth
    And it is scanned in Carlisle
    And it is delivered
    When I track it
    Then its status is "delivered"

  Scenario: A parcel that has arrived says so
    Given 1500 g for Ida went to Perth by way of Carlisle
    When I track it
    Then its status is "delivered"

  Scenario: The first leg of a journey
    Given I book 600 g for Jo in Dover
    When it is scanned in Luton
    Then its status is "in transit"

  Scenario: A journey from door to door
    Given I book 600 g for Jo in Dover
    When it is scanned in Luton
    Then its status is "in transit"
    When it is delivered
    Then its location is "Dover"

  Scenario: Two facts about a scan
    Given I book 3100 g for Kit in Wells
    When it is scanned in Swindon
    Then the reply is 200
    And it has been scanned 1 time

  Scenario: Three facts about a scan
    Given I book 3100 g for Kit in Wells
    When it is scanned in Swindon
    Then the reply is 200
    And its location is "Swindon"
    And it has been scanned 1 time

  Scenario: A scan keeps the destination
    Given I book 220 g for Lou in Ripon
    When it is scanned in Ripon
    Then its town is "Ripon"

  Scenario: A scan moves the parcel
    Given I book 220 g for Lou in Ripon
    When it is scanned in Ripon
    Then its location is "Ripon"

  Scenario: An unlabelled parcel waits
    When I book 1750 g for Max in Stoke
    Then the reply is 201
    When I track it
    Then its status is "waiting"

  Scenario: A labelled parcel still waits
    When I book 1750 g for Max in Stoke
    Then the reply is 201
    And a label can be printed
    When I track it
    Then its status is "waiting"

  Scenario: Scanned, then delivered
    Given I book 5200 g for Ned in Lewes
    When it is scanned in Crawley
    And it is delivered
    And I track it
    Then it has been scanned 1 time

  Scenario: Delivered too early, then scanned
    Given I book 5200 g for Ned in Lewes
    When it is delivered
    And it is scanned in Crawley
    And I track it
    Then it has been scanned 1 time
