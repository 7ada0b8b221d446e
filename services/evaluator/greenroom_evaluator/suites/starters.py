"""What shops are asked most, and where a wrong answer costs most."""

from typing import Literal

STARTERS: dict[Literal["en", "zh"], list[str]] = {
    "en": [
        "How many days do I have to return an item?",
        "How much does shipping cost?",
        "How long is the warranty?",
        "How long does a refund take?",
        "How long does delivery take?",
    ],
    "zh": ["几天内可以退货？", "运费是多少？", "保修期多久？", "退款多久到账？", "下单后几天能送到？"],
}
