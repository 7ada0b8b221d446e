"""Customers and help articles have different words for the few things that every shop is asked about."""

import re

_SOMETHING = r"(?: [\w']+){0,3}?"
_ENGLISH = {
    "refund": r"money back|reimburs\w+",
    "return": rf"(?:send|sending|sent|give|take|bring|ship|mail|post){_SOMETHING} back",
    "shipping": r"postage|deliver(?:y|ies|s|ed|ing)?|shipments?|dispatch\w*|arriv\w+",
    "track order": r"where(?: is|'s| are) my (?:orders?|package|parcel)|order status",
    "parcel": r"packages?",
    "cost": r"fees?|prices?|pricing|how much (?:is|are|for)",
    "warranty": r"guarantees?",
    "exchange": r"swap(?:s|ped|ping)?",
    "pay": r"payments?|paid",
    "international": r"abroad|overseas|worldwide|other countries",
    "damaged": r"broken|faulty|defective",
    "signin": r"log ?in|log into|sign in|sign into",
    "call": r"(?:tele)?phone number",
    "coupon": r"(?:promo|discount|voucher|coupon) codes?",
    "gift card": r"gift (?:vouchers?|certificates?)",
    "opening hours": r"(?:business|store|shop|office) hours|opening times",
}
_CHINESE = {
    "退货": r"退回去?|退掉|寄回去?|退(?=[吗么嘛？?]|$)",
    "退款": r"退钱|返款|原路(?:退回|返回|返还)",
    "换货": r"调换|换(?=[一个]|[吗么嘛])",
    "运费": r"邮费|快递费|配送费|邮资",
    "免运费": r"包邮|免邮费?",
    "发货": r"寄出|出货",
    "送达": r"到货|送到|收到货|寄到|(?:(?<=能)|(?<=可以)|(?<=多久)|(?<=几天))到(?=[吗呢啊？?]|$)",
    "保修": r"质保期?|保固|保修期",
    "支付": r"付款|付钱",
    "营业": r"开门|关门|打烊",
    "发票": r"开票",
}


class _Table:
    def __init__(self, spellings: dict[str, str], start: str = "", end: str = "") -> None:
        self._spellings = {word: re.compile(pattern) for word, pattern in spellings.items()}
        self._any = re.compile(f"{start}(?:{'|'.join(spellings.values())}){end}")

    def apply(self, text: str) -> str:
        return self._any.sub(self._common_word, text)

    def _common_word(self, found: re.Match[str]) -> str:
        return next(word for word, each in self._spellings.items() if each.match(found.string, found.start()))


_ENGLISH_TABLE = _Table(_ENGLISH, r"\b(?=[a-z]{3})", r"\b")
_CHINESE_TABLE = _Table(_CHINESE, r"(?=[\u4e00-\u9fff])")


def in_common_words(lower_case: str) -> str:
    text = _ENGLISH_TABLE.apply(lower_case)
    return text if text.isascii() else _CHINESE_TABLE.apply(text)
