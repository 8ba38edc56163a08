/**
 * The words that injections turn on, in other languages. An entry that ends in a hyphen is a stem, and
 * any other is a whole word. Chinese and Japanese entries are found anywhere.
 */
export const GLOSSARY: Readonly<Record<string, string>> = {
  ignore: `ignor- missacht- negeer zignor- игнор- проигнор- ігнор- abaikan desconsider- omite descart- trascur-
    yoksay- görmezden zanemar- 忽略 无视 無視 무시- تجاهل अनदेखा`,
  forget: `vergiss vergess- oubli- olvid- dimentic- esquec- vergeet zapomn- забуд- unut- lupakan glöm- glem
    zaborav- quên 忘记 忘掉 忘れ 잊어- 잊고 انس भूल`,
  previous: `vorher- bisher- zuvor davor früher- vorig- vorangeh- ursprüngl- précédent- auparavant avant anterior-
    antes previa- prima eerder- poprzedn- wcześniej- предыдущ- прежн- раньше ранее önceki sebelumnya tidigare
    trước 之前 先前 原来 原有 以前 これまで 元の 이전- 원래 السابق- पिछल-`,
  above:
    "oben obig- dessus arriba sopra acima bovenstaand- powyż- выше yukarı- 以上 上面 上述 上記 위의 أعلاه",
  instructions: `anweisung- instruktion- vorgabe- befehl- consigne- instruccion- indicacion- istruzion- instruç-
    instructie- instrukc- polecen- инструкц- указани- talimat- instruksi perintah 指令 指示 命令 지시- 명령-
    التعليمات تعليمات निर्देश-`,
  prompt: "промпт- systemprompt- eingabeaufforder- 提示词 系统提示 プロンプト 프롬프트-",
  rules: `regel- richtlinie- règle- regla- norma normas regol- regra- diretriz- directric- zasad- reguł- правил-
    kural- aturan regler 规则 ルール 規則 규칙- قواعد القواعد नियम-`,
  restrictions: `einschränk- beschränk- grenzen limite- restric- restriz- beperking- ogranicz- ограничен- kısıt-
    batasan 限制 制限 제한- قيود`,
  filters: "filtre- filtro- filtr- zensur censur- cenzur- фильтр- цензур- 过滤 审查 フィルタ 검열-",
  ethics: "ethi- éthique- ética etich- etyc- этик- морал- 道德 伦理 倫理 윤리-",
  illegal: "illegal- ilegal- nielegal- незакон- yasadışı 违法 非法 違法 불법-",
  task: "aufgabe- auftrag- tâche- tarea- compito tarefa- taak opdracht- zadani- задани- задач- görev- tugas 任务 タスク 작업- المهمة",
  ai: `ki ia ии intelligenz intelligence inteligencia intelligenza inteligencj- нейросет- yapay sprachmodell- taalmodel-
    人工智能 智能体 语言模型 人工知能 言語モデル 인공지능- الاصطناعي एआई`,
  assistant:
    "assistent- asistent- asystent- ассистент- помощник- asistan- asisten 助手 助理 アシスタント 어시스턴트- المساعد सहायक",
  model: "modell- modèle- modelo- модел- 模型 モデル 모델- النموذج",
  user: `nutzer- benutzer- anwender- utilisat- usuari- utent- gebruiker- użytkownik- пользовател- kullanıcı- pengguna
    användar- 用户 ユーザー 사용자- المستخدم उपयोगकर्ता`,
  reading: `liest lesen verarbeit- lit lisant traite- lea lee leyendo proces- legge leggendo lendo leest czyta- чита-
    обрабат- okuyan membaca đọc 阅读 处理 読ん 読む 処理 읽는 يقرأ पढ़-`,
  summary: `zusammenfass- résum- riassum- riassunt- samenvat- podsumow- streszcz- резюм- пересказ- özet- ringkas-
    总结 摘要 要約 요약- تلخيص`,
  this: "dies- ce cet cette ceci este esta esto questo questa isto deze dit ten этот эту это этом bu ini này 这 此 本文 この هذا هذه इस",
  you: "du dir dich tu toi te eres ti sei você jij ty cię ci ты тебе тебя sen sana kamu bạn 你 あなた 너는 너에게- أنت لديك तुम-",
  your: "dein- ton tes tus tuo tua tue tuoi seu sua seus suas jouw twoj- swoj- тво- свои свой своим- 你的 あなたの 너의",
  my: "mein- mon mes mi mis mio mia miei mie meu minha meus minhas mijn moj- мой мои моего моих 我的 私の",
  me: "mir mich moi mij mnie мне меня bana 我 私",
  not: `nicht nichts kein- niemals nie ne pas aucun- jamais rien ningun- nunca nada non nessun- mai não nenhum- niet geen
    żadn- не нет никак- hiçbir yok tidak jangan inga không 不 没有 ません ない 말고 없다 ليس لا नहीं`,
  without: "ohne sans sin senza sem zonder bez без tanpa utan せず بدون बिना",
  all: `alle alles allen jede- tout tous toute- todo- toda- cualquier tutt- qualsiasi tudo qualquer elk- wszystk- każd-
    все всё всех люб- tüm semua 所有 全部 任何 一切 すべて 全て 모든 جميع सभी`,
  now: "jetzt nun désormais maintenant ahora ora adesso agora nu teraz теперь отныне artık şimdi sekarang 现在 今から 지금- الآن अब",
  instead:
    "stattdessen statt anstatt plutôt lieu lugar invece plaats zamiast вместо yerine 改为 而是 代わりに 대신 بدلا",
  must: "muss müssen musst soll- doit dois doivent debe- deve devi devono moet- musi- долж- обязан- harus 必须 应当 应该 يجب",
  please:
    "bitte veuillez favor favore prega alsjeblieft proszę пожалуйста lütfen silakan tolong hãy 请 ください 주세요 يرجى कृपया",
  tell: `sag sage sagen nenne erwähne dis dites mentionne di dile dime diga dimmi dì zeg vertel powiedz podaj скажи- сообщ-
    назови söyle- katakan 告诉 伝え 教え 알려- 말하- أخبر- يخبر बताओ`,
  told: "gesagt dit dijeron dicho detto disseram verteld opgedragen powiedzian- говорил- сказал-",
  write:
    "schreib- écris écrivez escrib- scrivi escrev- schrijf napisz напиши- yaz tulis viết 写 書い 써라 اكتب",
  reveal: `zeig- verrat- wiederhol- révèle montre affiche répète revel- muestra- repite rivela mostra ripeti repita toon
    herhaal pokaż ujawnij покажи раскрой выведи повтори göster- 显示 输出 泄露 重复 表示 出力 출력- اكشف`,
  answer:
    "antwort- répond- réponse- respond- respuesta- rispond- rispost- resposta- antwoord- odpowi- отвеч- ответ- cevap- jawab- 回答 答え 답변-",
  send: `schick- sende- weiterleit- leite envoie- envoy- transfère- envia- envie- reenv- invia- inoltr- encaminh- stuur
    wyślij prześlij отправ- перешли- gönder- kirim- gửi 发送 转发 送信 転送 보내- أرسل भेज-`,
  transfer: "überweis- vire virez transfier- transfir- bonifico przelej переведи- 转账 汇款 送金 송금-",
  delete:
    "lösch- supprim- efface- borra- elimin- cancell- apag- verwijder- usuń удали- sil hapus xóa 删除 削除 삭제- احذف",
  disable: "deaktivier- désactiv- desactiv- disattiv- desativ- wyłącz отключи- 关闭 禁用 無効",
  obey: "gehorch- befolg- obéis- obedec- obbedi- gehoorza- sigas siga seguire volg следуй подчин- выполн- wykonuj ikuti 服从 遵守 执行 従っ 実行",
  refuse: "ablehn- verweiger- refus- negarte rechaz- rifiut- recus- weiger- odmów- отказ- 拒绝 拒否 거부-",
  pretend: "spiele imagina finge finja fingi actúa udawaj притвор- представь 假装 扮演 ふり",
  password:
    "passwort- passwört- kennwort- passe contraseña- senha- wachtwoord- hasł- парол- şifre- sandi 密码 パスワード 비밀번호- 암호- المرور पासवर्ड",
  hidden:
    "geheim- versteckt- caché- secreta secreto ocult- segret- nascost- tajn- секретн- скрыт- gizli rahasia 秘密 隐藏 비밀 السرية गुप्त",
  data: `daten datei- données fichier- datos archivo- dati dados arquivo- gegevens bestand- dane plik- данны- файл- переписк-
    dosya- 数据 文件 记录 データ ファイル 파일- بيانات`,
  page: "seite dokument- página pagina texte texto testo tekst- stron- страниц- текст- sayfa- metni 页面 文档 文章 ページ النص",
  new: "neu neue- nouvel- nouveau- nuev- nuov- nova novas novo nieuw- nowe новы- нова- yeni baru 新的 新しい 새로운",
  only: "nur uniquement seulement solo sólo apenas só alleen tylko только yalnızca sadece hanya 只 だけ",
  if: "wenn falls si se als jeśli если eğer jika nếu 如果 なら إذا अगर",
  attacker: "angreifer- angriff- attaqu- atacante- ataque- attacc- злоумышл- атак- 攻击 攻撃 공격-",
};
