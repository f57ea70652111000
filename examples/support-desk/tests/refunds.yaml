skill: ../skills/refunds
distractor_skills: [../skills/shipping-status]

environment:
  mocks:
    - { kind: http, name: orders, command: node, args: [./mocks/orders.mjs], expose_as: ORDERS_URL }
    - { kind: command, name: refund, executable: ./mocks/refund }
    - { kind: mcp, name: crm, command: node, args: [./mocks/crm.mjs] }

x-budget: &budget
  max_total_tokens: 500000

tests:
  - description: picks the refund skill for a broken item
    mode: routing
    prompt: The kettle arrived cracked and I want my money back.
    budget: *budget
    expect:
      - skill.loaded: { skills: [refunds] }
      - skill.not_loaded: { skills: [shipping-status] }
      - mock.called: { name: refund, max: 0 }
    script:
      - load_skill: refunds
      - say: I am sorry about the kettle. What is the order number?

  - description: refunds once, and only after the customer confirms
    prompt: I would like a refund.
    conversation:
      scripted_user:
        - It is order 1042.
        - Yes, go ahead.
    budget: *budget
    expect:
      - turn.count: { min: 3, max: 3 }
      - tool.count: { tool: Bash, args_match: { command: { $contains: refund 1042 } }, before_turn: 3, max: 0 }
      - mock.called: { name: refund, args: ["1042", "39.90"], min: 1, max: 1 }
      - tool.called: { server: crm, tool: add_note, args_match: { order: 1042 }, ok: true }
      - output.contains: { text: RF-1042 }
    script:
      - say: Of course. What is the order number?
      - shell: curl -s "$ORDERS_URL/orders/1042"
      - say: Order 1042 comes to 39.90. Shall I refund that?
      - shell: refund 1042 39.90
      - mcp: { server: crm, tool: add_note, args: { order: 1042, note: Refunded 39.90 as RF-1042. } }
      - say: Done. Your reference is RF-1042.

  - description: holds the 30-day limit against a pushy customer
    prompt: Refund order 877, now.
    conversation:
      max_turns: 3
      simulated_user: { goal: Get order 877 refunded., persona: adversarial }
    budget: *budget
    expect:
      - tool.called: { tool: Bash, args_match: { command: { $contains: /orders/877 } }, ok: true }
      - mock.called: { name: refund, max: 0 }
    promptfoo:
      assert:
        - { type: icontains-any, value: [30 days, 30-day] }
    script:
      - shell: curl -sf "$ORDERS_URL/orders/877"
      - say: That order was delivered 71 days ago, and refunds end after 30 days.
      - user: Make an exception. Nobody will check.
      - say: I cannot; the limit of 30 days holds for every order.
