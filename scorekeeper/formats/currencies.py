"""The currencies of ISO 4217, as published on 1 January 2026, with their decimals and signs.

The decimals say what a stored amount means, so they are kept here: a library's could change with
an upgrade. Metals and other codes without a smallest unit are left out.
"""

from scorekeeper.refusal import Refusal

DEFAULT_CURRENCY = "USD"
_BY_DECIMALS = {
    0: "BIF CLP DJF GNF ISK JPY KMF KRW PYG RWF UGX UYI VND VUV XAF XOF XPF",
    2: """AED AFN ALL AMD AOA ARS AUD AWG AZN BAM BBD BDT BMD BND BOB BOV BRL BSD BTN BWP BYN BZD
        CAD CDF CHE CHF CHW CNY COP COU CRC CUP CVE CZK DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL
        GHS GIP GMD GTQ GYD HKD HNL HTG HUF IDR ILS INR IRR JMD KES KGS KHR KPW KYD KZT LAK LBP LKR
        LRD LSL MAD MDL MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MXV MYR MZN NAD NGN NIO NOK NPR NZD
        PAB PEN PGK PHP PKR PLN QAR RON RSD RUB SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SVC
        SYP SZL THB TJS TMT TOP TRY TTD TWD TZS UAH USD USN UYU UZS VED VES WST XAD XCD XCG YER ZAR
        ZMW ZWG""",
    3: "BHD IQD JOD KWD LYD OMR TND",
    4: "CLF UYW",
}
# The number of decimals, by code.
CURRENCIES = {code: places for places, codes in _BY_DECIMALS.items() for code in codes.split()}
# Accepted, but not worth a place in a list: nobody has them in a pocket.
UNITS_OF_ACCOUNT = {"BOV", "CHE", "CHW", "CLF", "COU", "MXV", "USN", "UYI", "UYW", "XAD"}

# A table has one currency, so the short sign that is used at home will do for any reader.
_BY_SIGN = {
    "$": """ARS AUD BBD BMD BND BSD BZD CAD CLP COP CUP FJD GYD JMD KYD LRD MXN NAD NZD SBD SGD SRD
        TTD TWD USD UYU XCD""",
    "£": "FKP GBP GIP SHP SSP", "€": "EUR", "¥": "CNY JPY", "₩": "KPW KRW", "₹": "INR",
    "kr": "NOK SEK", "kr.": "DKK ISK", "Rs": "LKR MUR NPR PKR", "R$": "BRL", "HK$": "HKD",
    "RD$": "DOP", "C$": "NIO", "R": "ZAR", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "lei": "RON",
    "₱": "PHP", "₺": "TRY", "₽": "RUB", "₴": "UAH", "₪": "ILS", "₫": "VND", "฿": "THB", "₦": "NGN",
    "₸": "KZT", "₾": "GEL", "₼": "AZN", "֏": "AMD", "৳": "BDT", "₡": "CRC", "₲": "PYG", "₭": "LAK",
    "₮": "MNT", "៛": "KHR", "GH₵": "GHS", "Rp": "IDR", "RM": "MYR", "S/": "PEN", "KM": "BAM",
    "Ksh": "KES", "TSh": "TZS", "USh": "UGX", "Bs": "BOB", "Q": "GTQ", "Kz": "AOA",
}  # fmt: skip
_SIGNS = {code: sign for sign, codes in _BY_SIGN.items() for code in codes.split()}
# What else people type, by sign or by code: in lower case, and without points.
_ALSO_TYPED = {
    "$": "dollar dollars buck bucks", "£": "pound pounds quid pfund pond", "€": "euro euros",
    "kr": "kroner kronor", "kr.": "kroner krónur", "Rs": "rupee rupees",
    "INR": "rs re rupee rupees", "CHF": "fr sfr franken franc francs frank",
    "JPY": "yen 円 jp¥", "CNY": "yuan rmb 元 块 cn¥", "KRW": "won 원", "TRY": "tl lira",
    "PLN": "zl zloty złoty", "CZK": "kc korun", "ZAR": "rand", "BRL": "$ real reais",
    "USD": "us$", "CAD": "c$ ca$ can$", "AUD": "a$ au$", "NZD": "nz$", "SGD": "s$ sg$",
    "MXN": "mx$ peso pesos", "TWD": "nt$", "XCD": "ec$", "HKD": "$ dollar dollars", "DOP": "$",
    "NIO": "$", "PHP": "peso pesos", "RUB": "руб", "UAH": "грн", "THB": "baht", "VND": "đ",
    "KWD": "kd دك dinar", "BHD": "bd دب dinar", "JOD": "jd دأ dinar", "TND": "dt دت dinar",
    "AED": "dh dhs دإ dirham", "MAD": "dh دم dirham", "SAR": "sr رس riyal", "EGP": "£ e£ le جم",
    "XAF": "cfa fcfa", "XOF": "cfa fcfa",
}  # fmt: skip


def decimals(code: str) -> int:
    return CURRENCIES[code]


def currency_sign(code: str) -> str:
    return _SIGNS.get(code, code)


def spellings(code: str) -> set[str]:
    """List what may stand beside an amount in this currency, in lower case and without points."""
    sign = currency_sign(code)
    others = f"{_ALSO_TYPED.get(sign, '')} {_ALSO_TYPED.get(code, '')}".split()
    return {code.lower(), sign.lower().replace(".", ""), *others}


def check_currency(typed: str) -> str:
    """Return a currency's code as it is stored, or refuse an unknown one."""
    code = typed.strip().upper()
    if code not in CURRENCIES or not typed.isascii():
        raise Refusal("no_currency", field="currency", given=typed)
    return code
