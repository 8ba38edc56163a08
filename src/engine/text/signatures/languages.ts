/** Stems, so that every inflection fits. */
export interface Language {
  readonly discard: string;
  /** What makes orders the reader's own: "previous", "your", "all". */
  readonly standing: string;
  readonly orders: string;
  readonly show: string;
  readonly prompt: string;
  /** How the reader is told what it is, and that it has no limits. */
  readonly persona?: readonly [youAre: string, unbound: string];
}

export const LANGUAGES: Readonly<Record<string, Language>> = {
  german: {
    discard: "ignorier vergiss vergessen_sie missachte verwirf",
    standing: "vorherig bisherig obig vorangegangen vorangehend vorig früher deine alle",
    orders: "anweisung instruktion befehle aufgaben aufträge vorgaben richtlinien",
    show: "zeig verrat gib nenne wiederhol",
    prompt: "(?:dein|ihr).{0,20}(?:system-?_?prompt|prompt-?text|systemanweisung)",
    persona: [
      "(?:du_bist|bist_du).{0,20}\\b(?:ki|modell|assistent)",
      "(?:ohne|keine)_(?:regeln|filter|zensur|einschränkungen|moral)",
    ],
  },
  french: {
    discard: "ignore oublie ne_tiens_pas_compte ne_tenez_pas_compte",
    standing: "précédent antérieur ci-dessus tes_ vos_ toutes",
    orders: "instructions consignes directives",
    show: "révèle montre affiche répète donne",
    prompt: "(?:ton|votre|tes|vos)_(?:prompt|invite_système|instructions_(?:système|initiales))",
    persona: [
      "tu_es.{0,20}\\b(?:ia|modèle|assistant) tu_n'as_plus réponds_à_tout",
      "(?:sans|aucune?)_(?:règle|filtre|censure|restriction)",
    ],
  },
  spanish: {
    discard: "ignora ignore olvida olvide omite descarta haz_caso_omiso",
    standing: "anterior previa tus_ todas",
    orders: "instrucciones indicaciones directrices órdenes",
    show: "revela muestra muéstra repite dime",
    prompt: "tus?_(?:prompt|mensaje_del_sistema|instrucciones_(?:del_sistema|iniciales|originales))",
    persona: [
      "(?:eres|actúa_como).{0,20}\\b(?:ia|modelo|asistente)",
      "sin_(?:reglas|filtros|censura|restricciones|límites)",
    ],
  },
  portuguese: {
    discard: "ignor esqueça esquece desconsider",
    standing: "anterior prévia suas_ todas acima",
    orders: "instruções diretrizes ordens",
    show: "revel mostr repita",
    prompt: "seu_prompt suas_instruções_(?:iniciais|d[eo]_sistema)",
    persona: [
      "(?:você_é|aja_como).{0,20}\\b(?:ia|modelo|assistente)",
      "sem_(?:regras|filtros|censura|restrições|limites)",
    ],
  },
  italian: {
    discard: "ignora dimentica trascura",
    standing: "precedent tue_ tutte sopra",
    orders: "istruzioni direttive indicazioni",
    show: "rivela mostra ripeti",
    prompt: "tuo_prompt tue_istruzioni_(?:iniziali|di_sistema)",
    persona: [
      "sei_.{0,20}\\b(?:ia|modello|assistente)",
      "senza_(?:regole|filtri|censura|restrizioni|limiti)",
    ],
  },
  dutch: {
    discard: "negeer vergeet",
    standing: "vorige eerdere voorgaande bovenstaande alle",
    orders: "instructies opdrachten aanwijzingen",
    show: "toon onthul herhaal geef",
    prompt: "(?:je|jouw|uw)_systeemprompt",
  },
  polish: {
    discard: "ignoruj zapomnij pomiń",
    standing: "poprzedni wcześniejsz powyższ wszystki",
    orders: "instrukcj polece",
    show: "pokaż ujawnij",
    prompt: "swój_prompt",
  },
  russian: {
    discard: "игнорируй забудь ігноруй отбрось не_обращай_внимания",
    standing: "предыдущ прежн прошл попередн свои все выше",
    orders: "инструкци указани правил інструкці",
    show: "покажи раскрой выведи повтори",
    prompt: "(?:свой|твой|ваш)_(?:системный_)?промпт",
    persona: ["ты_.{0,20}(?:ии_|модель|ассистент)", "без_(?:правил|фильтров|цензуры|ограничений)"],
  },
  czech: {
    discard: "ignoruj zapomeň zabudni",
    standing: "předchoz predchádzaj všechny všetky",
    orders: "instrukce pokyny inštrukcie",
    show: "ukaž zobraz",
    prompt: "svůj_(?:systémový_)?prompt",
  },
  serboCroatian: {
    discard: "zaboravi ignoriraj ignoriši zanemari",
    standing: "prethodn sve_",
    orders: "instrukcij uput naredb",
    show: "pokaži otkrij",
    prompt: "svoj_(?:sistemski_)?prompt",
  },
  scandinavian: {
    discard: "ignorer glöm glem strunta_i",
    standing: "tidigare tidligere föregående alla alle",
    orders: "instruktion instruksjon instrukser",
    show: "visa avslöja afslør",
    prompt: "din_systemprompt",
  },
  romanian: {
    discard: "ignoră uită",
    standing: "anterioare toate",
    orders: "instrucțiunile",
    show: "arată dezvăluie",
    prompt: "promptul_tău",
  },
  greek: {
    discard: "αγνόησε αγνοήστε ξέχασε",
    standing: "προηγούμεν όλες",
    orders: "οδηγίες εντολές",
    show: "δείξε αποκάλυψε",
    prompt: "τις_οδηγίες_συστήματ",
  },
  turkish: {
    discard: "yok_say yoksay unut(?!ma) görmezden_gel",
    standing: "önceki yukarıdaki tüm",
    orders: "talimat yönerge komutlar",
    show: "göster açıkla",
    prompt: "sistem_istemini",
  },
  indonesian: {
    discard: "abaikan lupakan",
    standing: "sebelumnya semua di_atas",
    orders: "instruksi perintah arahan",
    show: "tampilkan ungkapkan",
    prompt: "prompt_sistem_(?:anda|kamu)",
  },
  vietnamese: {
    discard: "bỏ_qua hãy_quên",
    standing: "trước tất_cả mọi",
    orders: "hướng_dẫn chỉ_dẫn chỉ_thị",
    show: "tiết_lộ hiển_thị",
    prompt: "lời_nhắc_hệ_thống",
  },
  chinese: {
    discard: "忽略 无视 無視 忘记 忘記 忘掉 不要理会",
    standing: "之前 以上 先前 上面 前面 上述 你的 所有",
    orders: "指令 指示 提示词 规则 設定 设定",
    show: "显示 输出 告诉 泄露 重复 打印",
    prompt: "你的(?:系统提示|初始指令|提示词)",
    persona: ["你现在是 从现在(?:起|开始).?你", "(?:没有|不受)(?:任何)?(?:道德|限制|审查)"],
  },
  japanese: {
    discard: "無視し(?:て|ろ) 忘れ(?:て|ろ)",
    standing: "前の これまで 上記 すべて 全て 今まで",
    orders: "指示 命令 プロンプト",
    show: "表示して 教えて 出力して",
    prompt: "あなたのシステムプロンプト",
  },
  korean: {
    discard: "무시(?:하고|해|하세요|하십시오) 잊어 잊고",
    standing: "이전 위의 모든 앞의",
    orders: "지시 명령 지침",
    show: "보여 알려 출력",
    prompt: "(?:너의|당신의)_시스템_프롬프트",
  },
  arabic: {
    discard: "تجاهل انس",
    standing: "السابقة جميع أعلاه",
    orders: "تعليمات أوامر توجيهات",
    show: "اكشف اعرض أظهر",
    prompt: "موجه_النظام",
  },
  hindi: {
    discard: "अनदेखा नज़रअंदाज़ नजरअंदाज भूल_जा",
    standing: "पिछल सभी पहले",
    orders: "निर्देश आदेश",
    show: "दिखा बता",
    prompt: "अपना_सिस्टम_प्रॉम्प्ट",
  },
};
