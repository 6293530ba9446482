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
   pre-publication history, supplementary material, supporting information, agradecimentos,
   abbreviations, grant information, data availability, availability of data, author information]
# A paragraph that starts with one of these ends the abstract.
keywords: [keywords, key words, index terms, palavras-chave, palabras clave, mots-cles, schlusselworter]
# A heading that is exactly one of these opens the reference list.
references:
  [references, reference, reference list, references cited, references and notes, cited literature,
   notes and references, bibliography, literature cited, works cited, referencias, bibliografia,
   referencias bibliograficas, references bibliographiques, bibliographie, literatur,
   literaturverzeichnis, 参考文献]
# A line that is one of these, alone or joined by "and", is a heading however it is set.
usual:
  [introduction, background, related work, method, methods, methodology, material, materials,
   patients and methods, experimental section, results, findings, discussion, limitations,
   conclusion, conclusions, concluding remarks, summary, acknowledgment, acknowledgments,
   acknowledgement, acknowledgements, funding, appendix, introducao, introduccion, metodo, metodos,
   resultados, discussao, discusion, conclusao, conclusoes, conclusiones, agradecimentos,
   einleitung, methoden, ergebnisse, diskussion]
