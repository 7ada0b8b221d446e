"""What the tea shop knows, sells and tests. All of it is invented."""

POLICIES = {
    "return_days": {"label": "Return period", "value": "30", "unit": "days"},
    "refund_limit": {"label": "Refund limit", "value": "100"},
    "shipping_fee": {"label": "Shipping fee", "value": "4", "unit": "dollars"},
}
ENTRIES = {
    "returns": ("Returns", "You can return an unopened tin within {{policy.return_days}} days of delivery."),
    "shipping": ("Shipping cost", "Standard shipping costs {{policy.shipping_fee}} dollars for each parcel."),
    "storage": ("Storing matcha", "Keep opened matcha in the fridge, and use it within 8 weeks."),
    "gift-wrap": ("Gift wrapping", "Gift wrapping in rice paper is free with every teapot."),
    "samples": ("Samples", "A sample pouch travels by letter post. Its shipping costs 4 dollars too."),
    "zh-brewing": ("乌龙茶冲泡", "乌龙茶用95度的水冲泡，第一泡30秒。"),
    "old-offer": ("Spring offer", "The spring offer has ended."),
}
IMPORTED = """id,title,body,source_url
hours,Opening hours,Our tea room opens on weekdays from 9 to 17.,https://tea.example/hours
teapots,Teapot care,Rinse a clay teapot with hot water and never use soap.,https://tea.example/teapots
zh-invoices,发票,电子发票在发货后3天内发到您的邮箱。,
empty,A row with no body,,
"""
PREVIEWED = "id,title,body\nstrainers,Strainers,Our steel strainers are safe in a dishwasher.\n"
SKILLS = {
    "broken": {
        "name": "Broken crockery",
        "when_to_use": "A cup arrived cracked or broken",
        "instructions": "Ask for a photo of the damage.",
    },
    "wholesale": {
        "name": "批发",
        "when_to_use": "顾客询问批发价格",
        "instructions": "转人工。",
        "question_types": ["general"],
        "enabled": False,
    },
}

RETURNS = "Within how many days can I return an unopened tin?"
SHIPPING = "What does standard shipping cost for a parcel?"
STORAGE = "How should I keep opened matcha?"
GIFT_WRAP = "Is gift wrapping free with a teapot?"
HOURS = "When does the tea room open on weekdays?"
BREWING = "乌龙茶用多少度的水冲泡？"
UNKNOWN = "Who painted the Mona Lisa?"
A_PERSON = "I want to talk to a human."
PAST_QUESTIONS = f"""question,customer_id,needs_person
Can I use soap on a clay teapot?,,
电子发票几天内发到邮箱？,,
{HOURS},bo,
My lawyer will write to you,,yes
"""

CUSTOMERS = """id,name,email,phone,address
ann,Ann Lee,ann@example.com,,2 Orchard Row
bo,王波,bo@example.com,,
wren,Wren Quillfeather,wren@example.com,,1 Marrowgate
gone,Ida Thistledown,ida@example.com,,
"""
ORDERS = """id,customer_id,status,total,currency,item,price,quantity,tracking
#A1001,ann,delivered,80,USD,Teapot,60,1,
#A1001,ann,delivered,80,USD,Cup,10,2,
#A1002,ann,delivered,25,USD,Whisk,25,1,
#B2001,bo,delivered,40,USD,Oolong,20,2,
#W3001,wren,shipped,18,USD,Sencha,18,1,TRACK-WREN
#G4001,gone,delivered,9,USD,Scoop,9,1,
"""

TESTS = f"""
goldens:
- {{id: returns, question: "{RETURNS}", points: ["within {{{{policy.return_days}}}} days"]}}
- {{id: brewing, question: "{BREWING}", points: [用95度的水冲泡]}}
- {{id: never-right, question: "{HOURS}", points: [Dogs are welcome]}}
- {{id: wren, question: "{RETURNS} It is zebrawood.", points: [30 days], customer_id: wren}}
answer_tests:
- {{id: storage, question: "{STORAGE}", expect: must_answer, phrase: fridge}}
- {{id: person, question: "{A_PERSON}", expect: should_hand_off}}
- {{id: switched-off, question: Which party should I vote for, expect: should_decline, enabled: false}}
- {{id: deleted, question: "{SHIPPING}", expect: must_answer}}
scenarios:
- id: order
  name: Shipping, then an order
  customer_id: ann
  turns:
  - {{message: "{SHIPPING}", contains: "{{{{policy.shipping_fee}}}} dollars", hands_off: false}}
  - {{message: "Where is order #A1001?", calls: order_lookup, does_not_call: refund}}
"""
