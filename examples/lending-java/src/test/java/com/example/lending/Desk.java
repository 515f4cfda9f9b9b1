package com.example.lending;

import com.example.library.Library;
import com.example.library.Receipt;
import com.example.library.Refusal;
import java.util.List;

/** What the steps of one scenario share. */
public class Desk {
    Library library;
    int days;
    Refusal refusal;
    Receipt receipt;
    String ticket;
    long note;
    List<String> found;
    String mark;
}
