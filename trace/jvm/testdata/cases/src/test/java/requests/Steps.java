package requests;

import static io.restassured.RestAssured.given;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.springframework.test.web.servlet.request.MockMvcRequestBuilders.post;

import com.sun.net.httpserver.HttpServer;
import io.cucumber.java.AfterAll;
import io.cucumber.java.BeforeAll;
import io.cucumber.java.en.When;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import okhttp3.OkHttpClient;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.openqa.selenium.By;
import org.openqa.selenium.SearchContext;
import org.openqa.selenium.WebDriver;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.htmlunit.HtmlUnitDriver;
import org.openqa.selenium.support.FindBy;
import org.openqa.selenium.support.PageFactory;
import org.springframework.http.HttpStatus;
import org.springframework.http.client.ClientHttpRequestFactory;
import org.springframework.http.client.HttpComponentsClientHttpRequestFactory;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.client.SimpleClientHttpRequestFactory;
import org.springframework.http.client.reactive.JdkClientHttpConnector;
import org.springframework.test.web.reactive.server.WebTestClient;
import org.springframework.test.web.servlet.setup.MockMvcBuilders;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.client.HttpClientErrorException;
import org.springframework.web.client.RestTemplate;

/** Each client sends one order, and gets its body back. */
public class Steps {
    private static final String PATH = "/carts/7/orders?notify=yes";
    private static final String ORDER = "{\"quantity\":2}";
    private static final String PAGE = "<form id=order><input name=item><button id=add-figs>Add</button></form>";

    private static HttpServer server;
    private static String base;

    @RestController
    public static class Orders {
        @PostMapping("/carts/{id}/orders")
        @ResponseStatus(HttpStatus.CREATED)
        public String order(@RequestBody String body) { return body; }
    }

    public static class Page {
        @FindBy(name = "item") WebElement item;
    }

    private static class OwnLocator extends By {
        int calls;

        @Override public List<WebElement> findElements(SearchContext in) { return List.of(); }
        @Override public String toString() { return "call " + ++calls; }
    }

    @BeforeAll
    public static void start() throws Exception {
        server = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
        server.createContext("/", exchange -> {
            boolean posts = exchange.getRequestMethod().equals("POST");
            byte[] body = posts ? exchange.getRequestBody().readAllBytes() : PAGE.getBytes();
            exchange.getResponseHeaders().set("Content-Type", posts ? "text/plain" : "text/html");
            int status = posts ? 201 : exchange.getRequestURI().getPath().equals("/shop") ? 200 : 404;
            exchange.sendResponseHeaders(status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
        base = "http://127.0.0.1:" + server.getAddress().getPort();
    }

    @AfterAll
    public static void stop() { server.stop(0); }

    @When("^(.+) posts an order$")
    public void posts(String client) throws Exception { assertEquals(ORDER, send(client)); }

    private static String send(String client) throws Exception {
        HttpRequest request =
            HttpRequest.newBuilder(URI.create(base + PATH)).POST(HttpRequest.BodyPublishers.ofString(ORDER)).build();
        switch (client) {
            case "REST Assured":
                return given().contentType("application/json").body(ORDER).post(base + PATH).asString();
            case "MockMvc":
                return MockMvcBuilders.standaloneSetup(new Orders()).build()
                    .perform(post("/carts/{id}/orders", 8).param("notify", "no").content(ORDER))
                    .andReturn().getResponse().getContentAsString();
            case "WebTestClient":
                return WebTestClient.bindToServer(new JdkClientHttpConnector()).build().post().uri(base + PATH)
                    .bodyValue(Map.of("quantity", 2)).exchange()
                    .expectBody(String.class).returnResult().getResponseBody();
            case "RestTemplate":
                return template(new SimpleClientHttpRequestFactory());
            case "RestTemplate over the JDK":
                return template(new JdkClientHttpRequestFactory());
            case "RestTemplate over Apache":
                return template(new HttpComponentsClientHttpRequestFactory());
            case "the JDK":
                return HttpClient.newHttpClient().send(request, HttpResponse.BodyHandlers.ofString()).body();
            case "the JDK, without waiting,":
                return HttpClient.newHttpClient().sendAsync(request, HttpResponse.BodyHandlers.ofString()).get().body();
            case "Apache":
                HttpPost post = new HttpPost(base + PATH);
                post.setEntity(new StringEntity(ORDER));
                return HttpClients.createDefault().execute(post, new BasicHttpClientResponseHandler());
            default:
                return new OkHttpClient().newCall(new okhttp3.Request.Builder().url(base + PATH)
                    .post(okhttp3.RequestBody.create(ORDER, null)).build()).execute().body().string();
        }
    }

    private static String template(ClientHttpRequestFactory factory) {
        return new RestTemplate(factory).postForObject(base + PATH, Map.of("quantity", 2), String.class);
    }

    @When("RestTemplate asks for what is missing")
    public void missing() {
        RestTemplate template = new RestTemplate();
        assertThrows(HttpClientErrorException.class, () -> template.getForObject(base + "/carts", String.class));
    }

    @When("a browser orders {string}")
    public void browser(String item) {
        WebDriver driver = new HtmlUnitDriver();
        driver.get(base + "/shop");
        PageFactory.initElements(driver, Page.class).item.sendKeys(item);
        WebElement button = driver.findElement(By.id("order")).findElement(By.cssSelector("#add-" + item));
        assertEquals("Add", button.getText());
        button.click();
        OwnLocator own = new OwnLocator();
        assertEquals(0, driver.findElements(own).size() + own.calls);
        driver.quit();
    }
}
