# A small shop's FAQ with everyday questions. A language model wrote and labelled it for this project.
shop-faq:
  entries:
    - title: Returns
      body: You can return any unworn item within 30 days of delivery. Refunds go to the original payment method.
      asked: ["How long do I have to return it?", "Can I send shoes back?", "What is your return policy?", "returns", "Can I return a jacket I bought last week?", "I changed my mind, can I give it back?", "What's the return window?", "How many days do I have to send something back?"]
    - title: Shipping costs
      body: Standard shipping costs $4.95. Orders over $50 ship free.
      asked: ["How much is shipping?", "Do you offer free delivery?", "What does postage cost?", "is there a delivery fee", "How much do I need to spend to get free shipping?"]
    - title: Delivery times
      body: Standard delivery takes 3 to 5 working days. Express orders placed before 2 pm arrive the next day.
      asked: ["How long does shipping take?", "When will my parcel arrive?", "Can I get it by tomorrow?", "How fast is delivery?", "Do you have next day delivery?"]
    - title: Warranty
      body: All our products come with a two-year warranty against manufacturing defects. Normal wear is not covered.
      asked: ["How long is the warranty?", "Is there a guarantee?", "Does the warranty cover wear and tear?", "What warranty do your boots have?"]
    - title: Payment methods
      body: "We accept:\n\n- Visa and Mastercard\n- PayPal\n- Apple Pay"
      asked: ["How can I pay?", "Do you take PayPal?", "Can I pay by credit card?", "Which payment options are there?"]
    - title: Opening hours
      body: Our store is open Monday to Saturday, 9 am to 6 pm. We are closed on Sundays and public holidays.
      asked: ["When are you open?", "Are you open on Sunday?", "What time do you close?", "what are your business hours"]
    - title: How do I track my order?
      body: We email you a tracking link as soon as the parcel leaves our warehouse.
      asked: ["How can I track my package?", "Where do I find the tracking number?", "Will I get tracking?"]
    - title: Cancelling an order
      body: You can cancel an order free of charge until it has been packed. Open **My orders** and choose **Cancel**.
      asked: ["Can I cancel my order?", "I ordered by mistake, how do I cancel?", "Is there a cancellation fee?"]
    - title: Forgotten password
      body: "To reset your password:\n\n1. Choose Sign in.\n2. Choose Forgot password.\n3. Follow the link that we email you."
      asked: ["I forgot my password", "How do I reset my password?", "I can't log in"]
    - title: International orders
      body: We ship to Canada, the UK and the EU. Import duties are paid by the customer.
      asked: ["Do you ship to Canada?", "Do you deliver abroad?", "Who pays customs duties?", "Do you ship internationally?"]
    - title: Gift cards
      body: Gift cards are available from $10 to $200 and never expire.
      asked: ["Do gift cards expire?", "Can I buy a gift voucher?", "Do you sell gift cards?"]
    - title: Size guide
      body: "Our shoes run small, so order half a size up.\n\n| EU | US | UK |\n|---|---|---|\n| 40 | 7 | 6.5 |\n| 42 | 9 | 8 |"
      asked: ["Do your shoes run small?", "What size should I get?", "What is EU 42 in US sizes?"]
    - title: Damaged items
      body: If an item arrives damaged, send us a photo within 7 days and we will replace it.
      asked: ["My order arrived broken, what do I do?", "What if the item is damaged?"]
    - title: When will I get my refund?
      body: Refunds are issued within 5 working days after the parcel reaches us.
      asked: ["How long does a refund take?", "When do I get my money back?"]
    - title: Exchanges
      body: Exchanges for another size or colour are free.
      asked: ["Can I swap it for a bigger size?", "Do you do exchanges?"]
    - title: Caring for wool
      body: Wash wool by hand in cold water and dry it flat. Never tumble dry it.
      asked: ["How do I wash my wool sweater?", "Can wool go in the dryer?"]
    - title: Contact
      body: Write to help@shop.example or call 555-0100.
      asked: ["What is your phone number?", "How do I contact you?"]
  unanswered: ["Do you sell bicycles?", "What is the capital of France?", "Are you hiring?", "Do you have a student discount?", "Who is your CEO?", "Can I bring my dog to the store?", "Is your packaging recyclable?", "What's the weather like today?", "Do you offer gift wrapping?", "How do I delete my account?", "Do you price match?", "Where are your products made?", "Can I get an invoice?", "Is there a loyalty programme?", "hello", "Thanks!", "Is the blue jacket in stock?", "Do you have parking?", "How do I unsubscribe from the newsletter?", "Can I order wholesale?", "Are your shoes vegan?", "asdf qwer", "How long is the Nile?", "How much is the red backpack?", "Can you engrave my name on it?", "Do you repair watches?"]
shop-faq-zh:
  entries:
    - title: 退货政策
      body: 签收后30天内可以无理由退货，商品须保持完好。
      asked: ["退货期限是多久？", "可以退货吗？", "鞋子不合适能退吗？", "几天内可以退？", "我想把东西退回去", "怎么退货", "你们支持七天无理由退货吗？"]
    - title: 运费
      body: 订单满99元包邮，不满99元收取运费8元。
      asked: ["运费多少钱？", "包邮吗？", "邮费怎么算？", "买多少免运费？", "快递费是多少"]
    - title: 发货与配送
      body: 付款后48小时内发货，一般3到5天送达。
      asked: ["什么时候发货？", "多久能到？", "几天能收到货？", "配送需要多长时间？", "下单后多久寄出？"]
    - title: 保修
      body: 所有商品享受两年保修，人为损坏不在保修范围内。
      asked: ["保修期多久？", "有质保吗？", "人为损坏保修吗？", "保修几年？"]
    - title: 支付方式
      body: "我们支持：\n\n- 支付宝\n- 微信支付\n- 银联卡"
      asked: ["可以用微信付款吗？", "支持哪些支付方式？", "怎么付钱？", "能用支付宝吗"]
    - title: 营业时间
      body: 门店周一至周六9:00到18:00营业，周日休息。
      asked: ["你们几点开门？", "周日营业吗？", "营业时间是什么时候？"]
    - title: 发票
      body: 下单时填写抬头，即可开具电子发票。
      asked: ["可以开发票吗？", "怎么开票？", "发票抬头在哪里填？"]
    - title: 如何取消订单？
      body: 打包前可在“我的订单”中免费取消。
      asked: ["我想取消订单", "下错单了能取消吗？"]
    - title: 退款时间
      body: 我们收到商品后5个工作日内退款，原路返回。
      asked: ["退款多久到账？", "什么时候退钱？"]
    - title: 忘记密码
      body: 在登录页点击“忘记密码”，按短信提示重置。
      asked: ["密码忘了怎么办？", "如何重置密码？"]
    - title: 换货
      body: 尺码或颜色不合适可免费换货一次。
      asked: ["可以换个尺码吗？", "换货要钱吗？"]
  unanswered: ["你们卖自行车吗？", "法国的首都是哪里？", "你们招人吗？", "有学生优惠吗？", "今天天气怎么样？", "可以带宠物进店吗？", "你好", "谢谢", "怎么注销账号？", "商品是哪里生产的？", "有会员积分吗？", "蓝色外套有货吗？", "门店有停车位吗？", "可以刻字吗？", "红色背包多少钱？"]
