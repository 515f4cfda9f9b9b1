export interface Receipt {
  total: number;
}

export class Till {
  private sum: number = 0;

  async add(price: number): Promise<void> {
    this.sum += price;
  }

  pay(): Receipt {
    if (this.sum >= 50) {
      return { total: this.sum };
    }
    return { total: this.sum + 5 };
  }
}
