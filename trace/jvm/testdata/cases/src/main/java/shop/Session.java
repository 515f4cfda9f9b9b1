package shop;

import java.io.Serializable;

public class Session implements Serializable {
    private static final long serialVersionUID = 1;
    private final transient Object lock = new Object();
    private final String user;

    public Session(String user) { this.user = user; }

    public String user() { return user; }
}
