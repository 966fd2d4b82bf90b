package kith.tools.draft;

import java.util.regex.Pattern;

/** What the name of a column or table may say. Each pattern must match whole words of the name. */
enum Hint {
  CUSTOMER(
      "^(?:customer|cust|client|cliente|kunde|kunden|person|user|member|policy ?holder|insured|party"
          + "|buyer|applicant|subscriber|patient)s? ?(?:id|no|nr|num|number|nummer|code|key|ref|uuid)?$"),
  CUSTOMERS(
      "(?:customer|client|person|user|member|policy ?holder|applicant)s?|people|clienti|kunden"),
  CODE("(?:id|no|nr|num|number|code|key|ref|uuid|hash|\\w+nummer)$|^id|^(?:cod|codice)"),
  PERSON_CODE(
      "fiscal|fiscale|tax ?(?:id|code|no|number)|ssn|national ?id|soc ?sec|social ?security|nino|nif|bsn"),
  REGISTERED("regist\\w*|created|joined|sign ?up|opened|since"),
  TIME("date|time|timestamp|ts|dt|day|month|year|hour|at$|on$"),
  BIRTH("dob|birth\\w*|born|nascita|geburt\\w*|naissance"),
  LATITUDE("lat|latitude"),
  LONGITUDE("lon|lng|long|longitude"),
  FIRST_NAME("(?:first|given|fore) ?names?|fname|nome|vorname|prenom"),
  LAST_NAME("(?:last|family|sur) ?name|lname|cognome|nachname|apellidos?|^nom$"),
  FULL_NAME("^(?:(?:full|customer|client|person|member|insured|holder|cust) ?)?(?:name|nm)$"),
  ADDRESS("address\\d?|addr|street|residence|indirizzo|adresse|\\w*stra(?:ss|ß)e|direccion"),
  DESCRIPTION(
      "(?:notes?|comments?|description|remarks?|reason|memo|title|type|status|category|currency|model|make|version"
          + "|browser|user agent|last ?4|last ?four|bin|expiry|exp|cvv|auth code|icd ?\\d*|cpt(?: code)?|mcc|sku|coupon(?: code)?)$"),
  SECOND_LINE("(?:address|addr|line) ?[2-9]"),
  HOUSE_NUMBER("(?:house|street|building) ?(?:no|nr|num|number)|civico|hausnummer"),
  POSTCODE("post ?code|postal|zip|zipcode|plz|^cap$"),
  TOWN("city|town|suburb|comune|citta|ort|ville"),
  PHONE("\\w*phone\\d?|mobile|cell|cellulare|tel|telefon\\w*|msisdn"),
  ACCOUNT(
      "iban|account|acct|konto\\w*|conto|card|pan|plate|targa|kennzeichen|vehicle reg\\w*|vin|passport|licen[cs]e"),
  OWN_KEY("device|handset|imei|fingerprint|cookie|ip|mac|payee|beneficiary|wallet|vehicle"),
  PROVIDER(
      "agent\\w*|agency|broker|garage|workshop|repairer|doctor|physician|clinic|hospital|lawyer|attorney"
          + "|solicitor|provider|merchant|dealer|branch|employer|adjuster|assessor|witness|supplier|repair|shop|store|pharmacy|lab|npi"
          + "|vermittler|makler|werkstatt|gutachter|arzt|anwalt|officina|carrozzeria|medico|avvocato|perito"),
  MONEY(
      "amount|amt|premium|premio|price|cost|paid|payout|loss|balance|income|salary|revenue|fee|total"
          + "|value|importo|\\w*betrag|\\w*beitrag|\\w*höhe|montant|claim$"),
  COUNT("count|age|score|rate|ratio|percent|pct|quantity|qty|number of|^num|^n|months|days|years"),
  CLAIMS("claims?|loss|losses|payout|sinistr\\w*|scha(?:e|)den\\w*"),
  PREMIUM("premiums?|premio|\\w*beitrag|prämie"),
  FRAUD(
      "\\w*fraud\\w*|frode|betrug|scam|mule|abuse|suspicious|black ?list\\w*|chargebacks?|confirmed$"
          + "|^(?:is )?(?:flag|flagged|bad|label|class|target)$"),
  CASES("\\w*frauds?|fraudsters|cases|black ?list|watch ?list|chargebacks|confirmed|flagged");

  private final Pattern pattern;

  Hint(String words) {
    pattern = Pattern.compile("\\b(?:" + words + ")\\b", Pattern.UNICODE_CHARACTER_CLASS);
  }

  boolean isIn(String words) {
    return pattern.matcher(words).find();
  }
}
