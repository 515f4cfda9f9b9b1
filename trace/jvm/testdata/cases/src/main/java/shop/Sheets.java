package shop;

public class Sheets {
    /** Counts the order lines of an uploaded sheet. */
    public static int countLines(String sheet) { return sheet.replaceAll("\"[^\"]*\"", "cell").split("\n").length; }
}
