const http = require('node:http');

const page = '<title>Shop</title><input id="item"><button id="buy">Buy</button>';

function answer(request, response) {
  response.statusCode = request.method === 'POST' ? 201 : 200;
  response.setHeader('content-type', 'text/html');
  request.resume().on('end', () => response.end(page));
}

exports.openShop = () => http.createServer(answer);
