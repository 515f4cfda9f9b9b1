package shop;

import java.sql.Connection;
import java.sql.SQLException;

public class Numbering {
    public static void install(Connection db) throws SQLException { db.createStatement().execute("CREATE SEQUENCE invoice_no START WITH 1000"); }
}
