Feature: Parcels on their way

  Scenario: Tracking reports a finished delivery
    Given a running depot
    And a parcel of 1500 g for Ida in Perth has been delivered by way of Carlisle
    When I track it
    Then its status is "delivered"

  Scenario: The van cannot take one gram more
    Given the file "heavy.csv":
      """
      Tam,5001
      """
    And VAN_GRAMS is set to "5000"
    When I run "manifest -in heavy.csv"
    Then it exits with 1

  Scenario: Piped parcels are totalled
    When I pipe these parcels into the manifest command:
      | Oz  | 400 |
      | Pia | 600 |
    Then the total weight is 1000 grams

  Scenario: The total of a round kept on disk
    Given the file "monday.csv":
      """
      Uma,700
      Vic,2100
      """
    When I run "manifest -in monday.csv"
    Then the output contains "total: 2800 g"

  Scenario: Delivery is not counted as a scan
    Given a running depot
    And Ned in Lewes is expecting a parcel of 5200 g
    When the hub in Crawley scans it
    And the courier hands it over
    Then tracking shows 1 scan

  Scenario: Four kilos to Bristol
    Given a running depot
    Then sending 4 kg to Bristol is quoted at 12 euros

  Scenario: Two keyed-in parcels make a kilo
    Given the driver keys in 600 grams for Pia
    And the driver keys in 400 grams for Oz
    When the driver prints the manifest
    Then the load weighs 1000 grams

  Scenario: A scan still counts after a premature delivery
    Given a running depot
    And I book 5200 g for Ned in Lewes
    And the courier hands it over
    When it is scanned in Crawley
    Then tracking shows 1 scan
