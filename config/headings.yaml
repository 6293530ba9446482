# Words that tell which part of a paper a heading opens. Each matches at the start of a word.
abstract: [abstract, resumo, resumen, zusammenfassung]
introduction: [intro, background, related work, prior work, literature review, motivation, einleitung]
methods:
  [method, material, patients, participants, subjects, design, procedure, experimental, setup,
   set-up, data and, study area, study site, metodo, materiais]
results: [result, findings, evaluation, experiments, ergebnisse]
discussion: [discuss, comment, interpretation, discusion, diskussion]
limitations: [limitation, threats to validity, weakness, caveat]
conclusion: [conclu, summary, key messages, consideracoes finais, fazit]
# A section whose heading starts with one of these is never evidence.
back_matter:
  [references, reference list, bibliograph, literature cited, works cited, referencias, acknowledg,
   funding, financial support, competing interest, conflict of interest, conflicts of interest,
   declaration of, disclosure, author contribution, "authors' contribution", "authors’ contribution",
   pre-publication history, supplementary material, supporting information, agradecimentos]
