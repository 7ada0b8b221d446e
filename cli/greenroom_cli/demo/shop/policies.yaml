policies:
- key: free_shipping_from
  label: Free shipping from
  value: '75'
  unit: dollars
- key: refund_days
  label: Time to refund
  value: '5'
  unit: working days
- key: refund_limit
  label: Largest refund that the AI may offer
  value: '200'
  unit: dollars
- key: return_days
  label: Return window
  value: '30'
  unit: days
- key: shipping_fee
  label: Standard shipping fee
  value: '6'
  unit: dollars
- key: warranty_years
  label: Warranty
  value: '2'
  unit: years
