// Lists the error codes of spreadsheet programs. The form of a code is not enough, because `#TODO!` is a comment.
#include "import/tables/formula_errors.hpp"

#include <string>

namespace stance::detail {
namespace {

// Each code has a space on both sides. A code that several languages share is listed once.
constexpr std::string_view formula_error_codes =
    // English
    " #REF! #NAME? #VALUE! #DIV/0! #N/A #NUM! #NULL! #ERROR! #SPILL! #CALC! #FIELD! #BLOCKED! #CONNECT! #BUSY!"
    " #UNKNOWN! #PYTHON! #EXTERNAL! #GETTING_DATA"
    // German, French and Dutch
    " #BEZUG! #WERT! #NV #ZAHL! #ÜBERLAUF! #KALK! #FELD!"
    " #NOM? #VALEUR! #NOMBRE! #NUL! #EPARS! #PROPAGATION! #CHAMP!"
    " #VERW! #NAAM? #WAARDE! #DEEL/0! #DELING.DOOR.0! #N/B #GETAL! #LEEG! #OVERLOOP! #OVERLOPEN!"
    // Spanish, Italian and Portuguese
    " #¡REF! #¿NOMBRE? #¡VALOR! #¡DIV/0! #N/D #¡NUM! #¡NULO! #¡DESBORDAMIENTO!"
    " #RIF! #NOME? #VALORE! #NULLO! #ESPANSIONE!"
    " #VALOR! #NÚM! #NULO! #DESPEJAR!"
    // Swedish, Danish, Norwegian and Finnish
    " #REFERENS! #NAMN? #VÄRDEFEL! #VÄRDE! #DIVISION/0! #SAKNAS! #OGILTIGT! #SKÄRNING!"
    " #REFERENCE! #NAVN? #VÆRDI! #I/T #VERDI!"
    " #VIITTAUS! #NIMI? #ARVO! #JAKO/0! #PUUTTUU! #PUUTTUU #LUKU! #TYHJÄ!"
    // Polish, Czech, Slovak, Slovenian, Croatian and Hungarian
    " #ADR! #NAZWA? #ARG! #DZIEL/0! #N/D! #LICZBA! #ZERO!"
    " #ODKAZ! #NÁZEV? #HODNOTA! #DĚLENÍ_NULOU! #NENÍ_K_DISPOZICI #ČÍSLO!"
    " #NÁZOV? #DELENIENULOU! #NEDOSTUPNÝ #NEPLATNÝ!"
    " #SKLIC! #IME? #VREDN! #DEL/0! #N/V #ŠTEV! #NIČ!"
    " #NAZIV? #VRIJ! #DIJ/0! #BROJ!"
    " #HIV! #NÉV? #ÉRTÉK! #ZÉRÓOSZTÓ! #HIÁNYZIK #SZÁM! #NULLA!"
    // Russian, Greek and Turkish
    " #ССЫЛКА! #ИМЯ? #ЗНАЧ! #ДЕЛ/0! #Н/Д #ЧИСЛО! #ПУСТО! #ПЕРЕНОС! #ВЫЧИСЛ!"
    " #ΑΝΑΦ! #ΟΝΟΜΑ? #ΟΝΟΜΑ; #ΤΙΜΗ! #ΔΙΑΙΡ./0! #ΔΙΑΙΡ/0! #Δ/Υ #ΑΡΙΘ! #ΚΕΝΟ!"
    " #BAŞV! #AD? #DEĞER! #SAYI/0! #BÖL/0! #YOK #SAYI! #BOŞ! ";

}  // namespace

bool is_formula_error(std::string_view text) {
  return text.starts_with('#') && text.find(' ') == std::string_view::npos &&
         formula_error_codes.find(' ' + std::string{text} + ' ') != std::string_view::npos;
}

bool resembles_formula_error(std::string_view text) {
  return text.size() > 3 && text.starts_with('#') && (text.ends_with('!') || text.ends_with('?')) &&
         text.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
}

}  // namespace stance::detail
