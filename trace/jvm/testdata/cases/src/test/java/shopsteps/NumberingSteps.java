package shopsteps;

import static org.junit.jupiter.api.Assertions.assertTrue;

import shop.Numbering;
import io.cucumber.java.en.Given;
import io.cucumber.java.en.Then;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;

public class NumberingSteps {
    private Connection db;

    @Given("a new database") public void fresh() throws SQLException { db = DriverManager.getConnection("jdbc:h2:mem:"); Numbering.install(db); }

    @Then("the next invoice number is at least {int}")
    public void next(int n) throws SQLException {
        ResultSet row = db.createStatement().executeQuery("SELECT NEXT VALUE FOR invoice_no");
        row.next();
        assertTrue(row.getInt(1) >= n);
    }
}
