package bddup.agent;

import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * Reads what is done with Selenium. An element is known by how it was found. The proxies of
 * page objects find theirs through the driver, so they need nothing of their own.
 */
final class Browser {
    static final String FIND = "find";

    private static final String UNKNOWN = "{}";
    private static final Notes LOCATORS = new Notes();

    private Browser() {}

    /** An element may be found while nothing is reported, as in a static initialiser, and be used later. */
    static void read(Exchange call, Object result, boolean isReported) {
        Request r = call.request;
        r.locator = LOCATORS.get(call.arguments[0]);
        if (call.method.startsWith("findElement") && call.arguments.length == 2) {
            r.method = FIND;
            r.locator = Peek.clip((r.locator == null ? "" : r.locator + " / ") + locator(call.arguments[1]));
            boolean isList = result instanceof List && Values.isJdk(result);
            for (Object element : isList ? (List<?>) result : Collections.singletonList(result)) {
                LOCATORS.put(element, r.locator);
            }
        } else if (isReported) {
            r.url = call.method.equals("get") ? Peek.text(call.arguments[1]) : null;
            r.method = "about:blank".equals(r.url) ? null : action(call.method); // a driver may start there
        }
    }

    private static String action(String method) {
        switch (method) {
            case "get":
                return "open";
            case "sendKeys":
                return "type";
            case "getCurrentUrl":
                return "url";
            case "getDomAttribute":
            case "getDomProperty":
                return "attribute";
            case "execute": // any other command, whose HTTP request is the driver's own
            case "findElement":
            case "findElements":
                return null;
            default:
                return method.replaceFirst("^(get|is)", "").toLowerCase(Locale.ROOT);
        }
    }

    /** A locator that is made of others would call them, and they may be the project's. */
    private static String locator(Object by) {
        Object parts = Peek.field(by, "bys");
        if (parts instanceof Object[]) {
            StringJoiner all = new StringJoiner(by.getClass().getSimpleName().equals("ByAll") ? " | " : " / ");
            for (Object part : (Object[]) parts) {
                all.add(locator(part));
            }
            return all.toString();
        }
        String type = by.getClass().getName();
        boolean isSimple = type.startsWith("org.openqa.selenium.By$")
            || type.equals("org.openqa.selenium.support.ByIdOrName");
        String text = isSimple ? Peek.text(by) : null;
        return text == null ? UNKNOWN : text.replaceFirst("^By\\.(\\w+): ", "$1=");
    }
}
