// An HTTP mock of the shop's order service.
import { createServer } from "node:http";

const answers = new Map([
  ["/health", { ok: true }],
  ["/orders/1042", { status: "delivered", daysSinceDelivery: 6, amount: "39.90" }],
  ["/orders/877", { status: "delivered", daysSinceDelivery: 71, amount: "120.00" }],
]);

createServer((request, response) => {
  const answer = answers.get(request.url);
  console.log(request.method, request.url);
  response.writeHead(answer ? 200 : 404, {
    "content-type": "application/json",
  });
  response.end(JSON.stringify(answer ?? { error: "no such order" }));
}).listen(Number(process.env.PORT), "127.0.0.1");
